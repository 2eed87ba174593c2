//! `emberwake openapi`

use anyhow::Result;

pub fn run() -> Result<()> {
    super::print(&(crate::app::api().into_description().to_pretty_json()? + "\n"))
}
