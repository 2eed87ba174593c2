//! Writing a backup.

use std::io::Write;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::TryStreamExt;
use sqlx::{Connection, PgConnection};

use super::{END_OF_TABLE, FORMAT, Manifest, Migration, Sequence, are_ours, check_known, tables};

/// Writes the database as it stood at one moment, while servers carry on. Gives the number of rows.
pub async fn save(db: &mut PgConnection, file: impl Write) -> Result<u64> {
    let mut tx = db.begin_with("begin isolation level repeatable read, read only").await?;
    let tables = tables(&mut tx).await?;
    ensure!(are_ours(&tables), "this database holds no game: check DATABASE_URL or --data-dir");
    let migrations = migrations(&mut tx).await?;
    check_known(&migrations, "this database")?;
    // Sequences stand outside the snapshot and only rise, so these are past every id in it.
    let sequences = sqlx::query_as!(
        Sequence,
        r#"select sequencename::text as "name!", last_value as "last_value!" from pg_sequences
           where schemaname = current_schema() and last_value is not null order by 1"#
    )
    .fetch_all(&mut *tx)
    .await?;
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

async fn migrations(db: &mut PgConnection) -> sqlx::Result<Vec<Migration>> {
    let rows = sqlx::query_as("select version, checksum from _sqlx_migrations order by version");
    let rows = rows.fetch_all(db).await?.into_iter();
    Ok(rows.map(|(version, checksum)| Migration { version, checksum }).collect())
}
