//! `emberwake restore`

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::platform::backup::{self, Backup};
use crate::platform::clock::Clock;
use crate::platform::database::{Database, migrations};
use crate::platform::settings::Settings;
use crate::web::words;

#[derive(clap::Args)]
pub struct Args {
    /// A file that `backup` wrote, or - for standard input
    file: PathBuf,
    /// Replace the game that the database holds, keeping a copy of it in the data folder
    #[arg(long)]
    overwrite: bool,
}

pub async fn run(Args { file, overwrite }: Args, settings: Settings) -> Result<()> {
    let backup = if file == Path::new("-") {
        Backup::open(io::stdin())?
    } else {
        Backup::open(File::open(&file).with_context(|| format!("cannot read {}", file.display()))?)?
    };
    let (database, mut connection) = Database::connect(&settings).await?;
    let holds_game = !migrations::applied(&mut connection).await?.is_empty();
    ensure!(
        overwrite || !holds_game,
        "{} already holds a game: restore into an empty database, or pass --overwrite to replace it",
        database.name
    );
    let folder = &settings.data_dir;
    let copy = holds_game.then(|| file_for_copy(folder)).transpose().with_context(|| {
        format!(
            "cannot keep a copy of the game in {} (set EMBERWAKE_DATA_DIR to another folder)",
            folder.display()
        )
    })?;
    let replaced = copy.as_ref().map(NamedTempFile::as_file);
    let rows = backup::restore(&mut connection, backup, replaced).await?;
    let kept = copy.map(NamedTempFile::keep).transpose()?;
    println!("Restored {} into {}.", words::count(rows, "row"), database.name);
    if let Some((_, path)) = kept {
        println!("The game that it replaced is saved as {}", path.display());
    }
    Ok(())
}

/// For its owner alone. It is deleted unless it is kept.
fn file_for_copy(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let prefix = format!("replaced-{}-", Clock::default().now().date());
    tempfile::Builder::new().prefix(&prefix).suffix(".backup").tempfile_in(folder)
}
