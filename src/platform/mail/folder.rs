//! Where mail goes without SMTP: `mail/PLAYER_UUID.eml` in the data folder.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use lettre::Message;
use time::OffsetDateTime;
use tokio::fs;
use uuid::Uuid;

use crate::platform::settings::Settings;

pub struct MailFile {
    path: PathBuf,
    pub player: Option<i64>,
    pub written_at: OffsetDateTime,
}

fn folder(settings: &Settings) -> PathBuf {
    settings.data_dir.join("mail")
}

pub(super) async fn write(
    settings: &Settings,
    player: Option<i64>,
    message: &Message,
) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder(settings)).await?;
    let owner = player.map(|id| format!("{id}_")).unwrap_or_default();
    let file = folder(settings).join(format!("{owner}{}.eml", Uuid::new_v4()));
    fs::write(file, message.formatted()).await
}

/// Only the files that the game wrote.
pub async fn list(settings: &Settings) -> io::Result<Vec<MailFile>> {
    let mut files = Vec::new();
    let Some(mut entries) = unless_gone(fs::read_dir(folder(settings)).await)? else {
        return Ok(files);
    };
    while let Some(entry) = entries.next_entry().await? {
        let name = entry.file_name();
        let Some(stem) = name.to_str().and_then(|name| name.strip_suffix(".eml")) else { continue };
        let (owner, id) = stem.split_once('_').unwrap_or(("", stem));
        let metadata = unless_gone(entry.metadata().await)?;
        if let Some(metadata) = metadata.filter(|_| Uuid::try_parse(id).is_ok()) {
            let written_at = metadata.modified()?.into();
            files.push(MailFile { path: entry.path(), player: owner.parse().ok(), written_at });
        }
    }
    Ok(files)
}

impl MailFile {
    pub async fn remove(&self) -> io::Result<()> {
        unless_gone(fs::remove_file(&self.path).await).map(drop)
    }
}

/// The host, or another server, may be clearing the folder too.
fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
