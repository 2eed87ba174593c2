//! `emberwake realm`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{print, with_site};
use crate::audit::COMMAND_LINE;
use crate::codex::editing::quote;
use crate::platform::settings::Settings;
use crate::realm::editing::{Editor, changes};
use crate::realm::{Realm, files};
use crate::web::words::count;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the whole world to standard output, as JSON
    Export,
    /// Load a world's data files, all or nothing
    Import {
        /// A folder of the Streamlabs chat script's files, one of them, an export, or - for standard input
        #[arg(value_name = "DIR")]
        source: PathBuf,
        /// List the changes without making them
        #[arg(long)]
        dry_run: bool,
    },
}

pub async fn run(command: Command, settings: Settings) -> Result<()> {
    print(&match command {
        Command::Export => {
            let current =
                with_site(settings, async |site| Ok(Realm::new(site).current().await?)).await?;
            files::export(&current.world)?
        }
        Command::Import { source, dry_run } => import(settings, &source, dry_run).await?,
    })
}

async fn import(settings: Settings, source: &Path, dry_run: bool) -> Result<String> {
    let refusal = |flaws: Vec<String>| match flaws.as_slice() {
        [flaw] => anyhow!("nothing was imported. {flaw}"),
        _ => anyhow!("nothing was imported. Mend these and try again:\n{}", flaws.join("\n")),
    };
    let tell = |notes: &[String]| notes.iter().for_each(|note| eprintln!("Note: {note}"));
    let (found, notes) = files::gather(source).context("nothing was imported")?;
    tell(&notes);
    with_site(settings, async |site| {
        // The files are read with the Realm running, so that a broken or huge one holds nobody up.
        let realm = Realm::new(site);
        let present = realm.current().await?;
        let import = files::read(&found, &present.world).map_err(refusal)?;
        tell(&import.notes);
        let changes = changes::between(&present.world, &import.world);
        let tally = count(changes.len(), "change");
        let outcome = if changes.is_empty() {
            "Nothing to change: the Realm already matches the files.".to_owned()
        } else if dry_run {
            format!("Dry run, so nothing was saved: {tally}.")
        } else {
            let editor = Editor::open(&realm, COMMAND_LINE).await?;
            let is_fresh = editor.current.revision == present.revision;
            anyhow::ensure!(
                is_fresh,
                "nothing was imported. An admin has just edited the Realm, so try again."
            );
            let name = quote(&source.file_name().unwrap_or(source.as_os_str()).to_string_lossy());
            editor.publish(&import.world, &format!("Imported {name} into the Realm.")).await?;
            format!("Imported: {tally}.")
        };
        Ok(changes.into_iter().chain([outcome]).map(|line| line + "\n").collect())
    })
    .await
}
