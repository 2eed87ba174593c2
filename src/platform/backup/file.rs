//! A backup is one gzipped text file: a line of JSON that lists the tables, then each table's rows as
//! PostgreSQL's `COPY` writes them, closed by a line that holds `\.`.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};

use super::schema::Table;
use crate::platform::database::migrations::Applied;

pub const FORMAT: u32 = 1;
pub const END_OF_TABLE: &[u8] = b"\\.\n";
pub const DAMAGED: &str = "the backup is damaged or cut short, so nothing was changed";
const NOT_A_BACKUP: &str =
    "this is not a backup: give restore a file that `emberwake backup` wrote";
const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// Far more than any row that the game writes.
const MAX_ROW_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the file's shape.
    pub emberwake_backup: u32,
    pub migrations: Vec<Applied>,
    pub tables: Vec<Table>,
    pub sequences: Vec<Sequence>,
}

#[derive(Serialize, Deserialize)]
pub struct Sequence {
    pub name: String,
    pub last_value: i64,
}

/// A file whose manifest has been read.
pub struct Backup {
    pub(super) manifest: Manifest,
    pub(super) rows: Rows,
}

pub struct Rows(BufReader<MultiGzDecoder<Box<dyn Read>>>);

impl Backup {
    pub fn open(file: impl Read + 'static) -> Result<Self> {
        let mut file = BufReader::new(MultiGzDecoder::new(Box::new(file) as Box<dyn Read>));
        let mut line = String::new();
        let read = file.by_ref().take(MAX_MANIFEST_BYTES).read_line(&mut line);
        let json: Option<serde_json::Value> = read.ok().and(serde_json::from_str(&line).ok());
        let json = json.context(NOT_A_BACKUP)?;
        ensure!(
            json["emberwake_backup"].as_u64().context(NOT_A_BACKUP)? <= FORMAT.into(),
            "this backup was written by a newer Emberwake: upgrade this one to open it"
        );
        let manifest = serde_json::from_value(json).map_err(|_| anyhow!(DAMAGED))?;
        Ok(Self { manifest, rows: Rows(file) })
    }

    /// The [`game_id`](super::game_id) of the game that it holds.
    pub fn game_id(mut self) -> Result<Option<String>> {
        for table in &self.manifest.tables {
            while let Some(row) = self.rows.next_in_table()? {
                if table.name != "codex_revisions" {
                    continue;
                }
                let field = |name: &str| {
                    fields(&row).nth(table.columns.iter().position(|column| column == name)?)
                };
                if field("id").is_some_and(|id| id == b"1") {
                    return Ok(field("created_at").map(|time| String::from_utf8_lossy(time).into()));
                }
            }
        }
        Ok(None)
    }
}

impl Rows {
    /// A row without its line end, or `None` where one table ends and the next begins.
    pub fn next_in_table(&mut self) -> Result<Option<Vec<u8>>> {
        let mut row = Vec::new();
        let read = self.0.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut row);
        if row == END_OF_TABLE {
            return Ok(None);
        }
        ensure!(read.is_ok() && row.pop() == Some(b'\n'), DAMAGED);
        Ok(Some(row))
    }

    /// Only at its very end does gzip check the file's sum.
    pub fn finish(mut self) -> Result<()> {
        ensure!(self.0.fill_buf().is_ok_and(<[u8]>::is_empty), DAMAGED);
        Ok(())
    }
}

/// `COPY` escapes the tabs within a value.
pub fn fields(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    row.split(|byte| *byte == b'\t')
}
