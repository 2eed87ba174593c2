//! Writing a backup.

use std::io::Write;

use anyhow::{Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::TryStreamExt;
use sqlx::{Connection, PgConnection};

use super::file::{END_OF_TABLE, FORMAT, Manifest, Sequence};
use super::schema::Schema;
use crate::platform::database::migrations;

/// Tells one game from another: the microsecond at which it was given its first Codex.
pub async fn game_id(db: &mut PgConnection) -> sqlx::Result<Option<String>> {
    sqlx::query_scalar!(r#"select created_at::text as "id!" from codex_revisions where id = 1"#)
        .fetch_optional(db)
        .await
}

/// Writes the game as it stood at one moment, while servers carry on. Gives the number of rows.
pub async fn save(db: &mut PgConnection, file: impl Write) -> Result<u64> {
    let mut tx = db.begin_with("begin isolation level repeatable read, read only").await?;
    let schema = Schema::after(&migrations::applied(&mut tx).await?);
    if let Some(name) = schema.missing(&mut tx).await? {
        bail!("the database has lost {name}, so nothing was saved: restore an earlier backup");
    }
    write(&mut tx, file).await
}

/// The caller's transaction keeps the tables still.
pub(super) async fn write(tx: &mut PgConnection, file: impl Write) -> Result<u64> {
    let migrations = migrations::applied(tx).await?;
    let schema = Schema::after(&migrations);
    let tables = schema.tables(tx).await?;
    // Sequences stand outside the snapshot and only rise, so these are past every id in it.
    let sequences = (schema.sequences(tx).await?.into_iter())
        .filter_map(|(name, last_value)| Some(Sequence { name, last_value: last_value? }))
        .collect();
    let manifest = Manifest { emberwake_backup: FORMAT, migrations, tables, sequences };

    let mut file = GzEncoder::new(file, Compression::default());
    writeln!(file, "{}", serde_json::to_string(&manifest)?)?;
    let mut count = 0;
    for table in &manifest.tables {
        let mut rows = tx.copy_out_raw(&format!("copy {} to stdout", table.with_columns())).await?;
        while let Some(row) = rows.try_next().await? {
            file.write_all(&row)?;
            count += 1;
        }
        file.write_all(END_OF_TABLE)?;
    }
    file.finish()?.flush()?;
    Ok(count)
}
