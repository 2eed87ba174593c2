//! `emberwake codex`

use anyhow::Result;

use crate::platform::settings::Settings;

#[derive(clap::Subcommand)]
pub enum Command {}

pub async fn run(command: Command, _settings: Settings) -> Result<()> {
    match command {}
}
