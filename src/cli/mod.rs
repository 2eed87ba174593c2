//! The command line: one file a command.

mod backup;
mod codex;
mod health;
mod openapi;
mod realm;
mod restore;
mod serve;
mod simulate;
mod user;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::app::App;
use crate::platform::clock::Clock;
use crate::platform::logs;
use crate::platform::settings::Settings;
use crate::web::Site;

/// A browser role-playing game that anyone can host. With no command, it serves the game.
#[derive(Parser)]
#[command(name = "emberwake", version)]
struct Cli {
    /// Where the private database is kept [default: ~/.local/share/emberwake, or /var/lib/emberwake as root]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,

    #[command(flatten)]
    serve: serve::Args,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game
    Serve(serve::Args),
    /// Manage accounts
    #[command(subcommand)]
    User(user::Command),
    /// Export or import the Codex
    #[command(subcommand)]
    Codex(codex::Command),
    /// Export, import or restore the Realm's world
    #[command(subcommand)]
    Realm(realm::Command),
    /// Have bots play the Gauntlet, and report on its balance
    Simulate(simulate::Args),
    /// Replay an exported run and confirm its score
    Verify { file: PathBuf },
    /// Print the JSON API's OpenAPI description
    Openapi,
    /// Save the whole database to one file, even while servers run
    Backup(backup::Args),
    /// Load a backup into an empty database
    Restore(restore::Args),
    /// Fail unless a running server and its database answer
    Health(serve::Args),
}

/// Runs the command given on the command line.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("emberwake: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn dispatch(cli: Cli) -> Result<()> {
    let mut _log = None;
    let mut settings =
        || Settings::from_env(cli.data_dir.clone()).inspect(|read| _log = Some(logs::start(read)));
    match cli.command {
        None => serve::run(cli.serve, settings()?).await,
        Some(Command::Serve(args)) => serve::run(args.or(cli.serve), settings()?).await,
        Some(Command::User(command)) => user::run(command, settings()?).await,
        Some(Command::Codex(command)) => codex::run(command, settings()?).await,
        Some(Command::Realm(command)) => realm::run(command, settings()?).await,
        Some(Command::Simulate(args)) => simulate::run(&args),
        Some(Command::Verify { file }) => verify::run(&file),
        Some(Command::Openapi) => openapi::run(),
        Some(Command::Health(args)) => health::run(args.or(cli.serve), &settings()?).await,
        Some(Command::Backup(args)) => backup::run(args, settings()?).await,
        Some(Command::Restore(args)) => restore::run(args, settings()?).await,
    }
}

/// Opens the database for the length of one command.
async fn with_site<T>(settings: Settings, work: impl AsyncFnOnce(&Site) -> Result<T>) -> Result<T> {
    let app = App::open(settings, Clock::default()).await?;
    let result = work(&app.site).await;
    app.close().await;
    result
}

fn print(output: &str) -> Result<()> {
    match io::stdout().write_all(output.as_bytes()) {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}
