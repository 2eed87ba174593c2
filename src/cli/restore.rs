//! `emberwake restore`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::platform::backup;
use crate::platform::database::Database;
use crate::platform::settings::Settings;
use crate::web::words;

#[derive(clap::Args)]
pub struct Args {
    /// A file that `backup` wrote, or - for standard input
    file: PathBuf,
    /// Replace the game that the database already holds
    #[arg(long, visible_alias = "force")]
    overwrite: bool,
}

pub async fn run(Args { file, overwrite }: Args, settings: Settings) -> Result<()> {
    let source: Box<dyn Read> = if file == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(&file).with_context(|| format!("cannot read {}", file.display()))?)
    };
    let (_database, mut connection) = Database::open_as_it_is(&settings).await?;
    let rows = backup::restore(&mut connection, source, overwrite).await?;
    println!("Restored {}.", words::count(rows, "row"));
    Ok(())
}
