//! `emberwake user`

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, ensure};

use super::with_site;
use crate::accounts::{self, Application, Standing};
use crate::platform::settings::Settings;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a confirmed account, with a password from a prompt or standard input
    Create {
        name: String,
        /// The account's mail address
        #[arg(long)]
        email: String,
        /// Let it edit the Codex and manage players
        #[arg(long)]
        admin: bool,
        /// Give it the whole game
        #[arg(long)]
        premium: bool,
    },
}

pub async fn run(command: Command, settings: Settings) -> Result<()> {
    let Command::Create { name, email, admin, premium } = command;
    let application = Application { username: name, email, password: read_password()? };
    let standing = Standing { confirmed: true, admin, premium };
    with_site(settings, async |site| {
        let created = accounts::create(site, &application, standing, None).await?;
        created.map_err(|faults| anyhow!("{faults}"))?;
        println!("Created the account {}.", application.username.trim());
        Ok(())
    })
    .await
}

fn read_password() -> Result<String> {
    if io::stdin().is_terminal() {
        let password = rpassword::prompt_password("Password: ")?;
        ensure!(
            password == rpassword::prompt_password("Once more: ")?,
            "the passwords differ: try again"
        );
        return Ok(password);
    }
    let password = io::stdin().lines().next().transpose()?;
    password.ok_or_else(|| anyhow!("no password was given: pipe it in, or run this in a terminal"))
}
