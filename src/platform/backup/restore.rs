//! Reading a backup into a database, in one transaction.
//!
//! A game that is there keeps its tables and gets new rows, so the host's own views, keys, indexes
//! and grants outlive a restore.

use std::fs::File;
use std::io::{BufWriter, Seek};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sqlx::postgres::PgDatabaseError;
use sqlx::{Connection, PgConnection};

use super::file::{Backup, DAMAGED};
use super::load::replace_rows;
use super::schema::{Schema, Table};
use super::{execute, save};
use crate::platform::database::{APPLICATION, migrations};

/// Gives the number of rows. A game that the database holds is first saved to `replaced`.
pub async fn restore(
    db: &mut PgConnection,
    backup: Backup,
    replaced: Option<&File>,
) -> Result<u64> {
    migrations::check_known(&backup.manifest.migrations, "this backup")?;
    let mut tx = db.begin().await?;
    migrations::lock(&mut tx).await?;
    let count = match replaced {
        Some(copy) => overwrite(&mut tx, backup, copy).await?,
        None => create(&mut tx, backup).await?,
    };
    tx.commit().await?;
    Ok(count)
}

/// Builds the schema that the backup had, loads it, and migrates it.
async fn create(tx: &mut PgConnection, backup: Backup) -> Result<u64> {
    ensure!(
        migrations::applied(tx).await?.is_empty(),
        "another command has just made a game in this database, so nothing was changed"
    );
    migrations::run_to(tx, backup.manifest.migrations.last().context(DAMAGED)?.version).await?;
    let count = replace_rows(tx, backup).await?;
    migrations::run_to(tx, i64::MAX).await?;
    Ok(count)
}

async fn overwrite(tx: &mut PgConnection, mut backup: Backup, copy: &File) -> Result<u64> {
    wait_until_unused(tx).await?;
    let mut schema = Schema::after(&migrations::applied(tx).await?);
    let tables = schema.tables(tx).await?;
    execute(tx, tables.iter().map(|table| format!("lock table only {}", table.name))).await?;
    let cannot_copy = "cannot keep a copy of the game that is there, so nothing was changed";
    save::write(tx, BufWriter::new(copy)).await.context(cannot_copy)?;
    copy.sync_all().context(cannot_copy)?;

    if schema.missing(tx).await?.is_none() {
        migrations::run_to(tx, i64::MAX).await?;
        let applied = migrations::applied(tx).await?;
        schema = Schema::after(&applied);
        let tables = schema.tables(tx).await?;
        if backup.manifest.migrations != applied || !has_room(&tables, &backup) {
            backup = upgrade(tx, backup).await?;
        }
        if has_room(&tables, &backup) {
            return replace_rows(tx, backup).await;
        }
    }
    // Part of the schema has been dropped, so all of it is made again.
    execute(tx, schema.drop_statements()).await.map_err(explain_dependents)?;
    create(tx, backup).await
}

fn has_room(tables: &[Table], backup: &Backup) -> bool {
    backup.manifest.tables.iter().all(|saved| {
        let table = tables.iter().find(|table| table.name == saved.name);
        table.is_some_and(|table| saved.columns.iter().all(|name| table.columns.contains(name)))
    })
}

/// The same game as this version would save it, by way of a schema that is rolled back.
async fn upgrade(tx: &mut PgConnection, backup: Backup) -> Result<Backup> {
    let mut scratch = tx.begin().await?;
    let name = format!("emberwake_{}", uuid::Uuid::new_v4().simple());
    execute(&mut scratch, [format!("create schema {name}; set local search_path = {name}")])
        .await
        .context("cannot upgrade the backup here (restore it into an empty database)")?;
    create(&mut scratch, backup).await?;
    let mut file = tempfile::tempfile()?;
    save::write(&mut scratch, BufWriter::new(&file)).await?;
    scratch.rollback().await?;
    file.rewind()?;
    Backup::open(file)
}

fn explain_dependents(error: sqlx::Error) -> anyhow::Error {
    let refusal = error.as_database_error().and_then(|it| it.try_downcast_ref::<PgDatabaseError>());
    match refusal.and_then(PgDatabaseError::detail) {
        Some(detail) => anyhow!(
            "the game's tables must be made again, but {}: remove that, or restore into an empty database",
            detail.replace('\n', ", and ")
        ),
        None => error.into(),
    }
}

/// A running server would go on using the Codex revisions that it has in memory. One that has just
/// stopped leaves connections behind for a moment.
async fn wait_until_unused(db: &mut PgConnection) -> Result<()> {
    for _ in 0..30 {
        execute(db, ["select pg_stat_clear_snapshot()"]).await?;
        let is_in_use = sqlx::query_scalar!(
            r#"select exists (select from pg_stat_activity where datname = current_database()
                   and application_name = $1 and pid <> pg_backend_pid()) as "any!""#,
            APPLICATION
        );
        if !is_in_use.fetch_one(&mut *db).await? {
            return Ok(());
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    bail!("a server is using this database: stop every server, then restore")
}
