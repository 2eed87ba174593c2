//! `emberwake backup`

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::platform::backup;
use crate::platform::cluster::Cluster;
use crate::platform::database::Database;
use crate::platform::settings::Settings;
use crate::web::words;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write it, or - for standard output
    file: PathBuf,
}

pub async fn run(Args { file }: Args, settings: Settings) -> Result<()> {
    ensure!(
        settings.database_url.is_some() || Cluster::exists(&settings),
        "{} holds no game: pass the server's --data-dir, or set its DATABASE_URL",
        settings.data_dir.display()
    );
    let (_database, mut connection) = Database::open_as_it_is(&settings).await?;
    if file == Path::new("-") {
        return backup::save(&mut connection, BufWriter::new(io::stdout())).await.map(drop);
    }
    // Written aside for its owner alone and then renamed, so a failure leaves the last backup whole.
    let cannot_write = || format!("cannot write {}", file.display());
    let folder = std::path::absolute(&file)?.with_file_name("");
    let draft = tempfile::NamedTempFile::new_in(folder).with_context(cannot_write)?;
    let rows = backup::save(&mut connection, BufWriter::new(draft.as_file())).await?;
    draft.as_file().sync_all().with_context(cannot_write)?;
    draft.persist(&file).map_err(|failure| failure.error).with_context(cannot_write)?;
    println!("Saved {} to {}.", words::count(rows, "row"), file.display());
    Ok(())
}
