//! `emberwake codex`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::output::print;
use super::site::{with_site, with_site_or_new};
use crate::audit::COMMAND_LINE;
use crate::codex::Editor;
use crate::codex::editing::quote;
use crate::codex::files::{self, BYTE_ORDER_MARK, Format, MAX_FILE_BYTES, Problems};
use crate::codex::revisions;
use crate::platform::settings::Settings;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the Codex to standard output
    Export {
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        format: Format,
    },
    /// Add and update entries from a CSV or JSON file, all or nothing
    Import {
        /// The file, or - for standard input
        file: PathBuf,
        /// List the changes without making them
        #[arg(long)]
        dry_run: bool,
    },
}

pub async fn run(command: Command, settings: Settings) -> Result<()> {
    let output = match command {
        Command::Export { format } => export(settings, format).await?,
        Command::Import { file, dry_run } => import(settings, &file, dry_run).await?,
    };
    print(&output)
}

async fn export(settings: Settings, format: Format) -> Result<String> {
    let current = with_site(settings, async |site| Ok(revisions::current(site).await?)).await?;
    let text = files::export(&current.codex, format)?;
    // The mark trips up some scripts, so it is left off where Excel does not need it.
    let start = if format == Format::Csv && !text.is_ascii() { BYTE_ORDER_MARK } else { "" };
    Ok(format!("{start}{text}"))
}

async fn import(settings: Settings, file: &Path, dry_run: bool) -> Result<String> {
    let refusal = |problems: Problems| match problems.0.len() {
        1 => anyhow!("nothing was imported. {problems}"),
        _ => anyhow!("nothing was imported. Mend these and try again:\n{problems}"),
    };
    let bytes = read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let sheet = files::read(&bytes).map_err(refusal)?;
    with_site_or_new(settings, !dry_run, async |site| {
        let mut editor = Editor::open(site).await?;
        let plan = editor.plan(sheet).await?.map_err(refusal)?;
        plan.notes.iter().for_each(|note| eprintln!("Note: {note}"));
        let outcome = if plan.changes.is_empty() {
            "Nothing to change: the Codex already matches the file.".to_owned()
        } else if dry_run {
            format!("Dry run, so nothing was saved: {}.", plan.changes.tally())
        } else {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            editor.import(&plan, &quote(&name), COMMAND_LINE).await?;
            format!("Imported: {}.", plan.changes.tally())
        };
        let lines = plan.changes.list().iter().map(ToString::to_string).chain([outcome]);
        Ok(lines.map(|line| line + "\n").collect())
    })
    .await
}

/// Reads no more than it takes to see that a file is too large.
fn read(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
