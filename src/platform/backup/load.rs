//! Replacing the rows of the game's tables with a backup's.

use anyhow::{Context, Result, ensure};
use sqlx::postgres::PgCopyIn;
use sqlx::{Connection, PgConnection};

use super::file::{Backup, DAMAGED, Rows, Sequence, fields};
use super::schema::{Schema, Table};
use super::{execute, quoted};

const SEND_AT_BYTES: usize = 256 << 10;

/// The database must be at the backup's version. Gives the number of rows.
///
/// Tables and columns in the file that the game does not have were the host's own, and are skipped.
pub async fn replace_rows(tx: &mut PgConnection, backup: Backup) -> Result<u64> {
    let Backup { manifest, mut rows } = backup;
    let schema = Schema::after(&manifest.migrations);
    let tables = schema.tables(tx).await?;
    for Table { name, .. } in &tables {
        ensure!(
            manifest.tables.iter().any(|saved| saved.name == *name),
            "the backup lacks {name}, one of the game's tables, so nothing was changed"
        );
    }
    // Without these, rows can arrive in any order and set off nothing.
    let names = schema.names("table");
    let (keys, triggers) = (foreign_keys(tx, &names).await?, triggers(tx, &names).await?);
    execute(tx, keys.iter().map(|key| &key.drop).chain(triggers.iter().map(|it| &it.disable)))
        .await?;
    execute(tx, names.iter().map(|name| format!("truncate only {name}"))).await?;

    let mut count = 0;
    for saved in &manifest.tables {
        match tables.iter().find(|table| table.name == saved.name) {
            Some(table) => count += load_table(tx, table, saved, &mut rows).await?,
            None => while rows.next_in_table()?.is_some() {},
        }
    }
    rows.finish()?;
    set_sequences(tx, &schema, &manifest.sequences).await?;
    execute(tx, triggers.iter().map(|trigger| &trigger.enable)).await?;
    for key in keys {
        key.put_back(tx).await?;
    }
    execute(tx, names.iter().map(|name| format!("analyze {name}"))).await?;
    Ok(count)
}

struct ForeignKey {
    drop: String,
    add: String,
    is_ours: bool,
}

impl ForeignKey {
    async fn put_back(self, tx: &mut PgConnection) -> Result<()> {
        if self.is_ours {
            return execute(tx, [self.add]).await.context(DAMAGED);
        }
        let mut attempt = tx.begin().await?;
        if execute(&mut attempt, [&self.add]).await.is_ok() {
            return Ok(attempt.commit().await?);
        }
        // The host's rows stay, though they refer to some that the backup does not have.
        attempt.rollback().await?;
        Ok(execute(tx, [format!("{} not valid", self.add)]).await?)
    }
}

/// Those that point at the game's tables, from any table.
async fn foreign_keys(db: &mut PgConnection, tables: &[String]) -> sqlx::Result<Vec<ForeignKey>> {
    sqlx::query_as!(
        ForeignKey,
        r#"select format('alter table %s drop constraint %I', conrelid::regclass, conname) as "drop!",
                  format('alter table %s add constraint %I %s', conrelid::regclass, conname,
                         pg_get_constraintdef(oid)) as "add!",
                  conrelid = any($1::text[]::regclass[]) as "is_ours!"
           from pg_constraint
           where contype = 'f' and conparentid = 0 and confrelid = any($1::text[]::regclass[])"#,
        tables,
    )
    .fetch_all(db)
    .await
}

struct Trigger {
    disable: String,
    enable: String,
}

async fn triggers(db: &mut PgConnection, tables: &[String]) -> sqlx::Result<Vec<Trigger>> {
    sqlx::query_as!(
        Trigger,
        r#"select format('alter table %s disable trigger %I', tgrelid::regclass, tgname) as "disable!",
                  format('alter table %s enable %s trigger %I', tgrelid::regclass,
                         case tgenabled when 'A' then 'always' end, tgname) as "enable!"
           from pg_trigger
           where not tgisinternal and tgenabled in ('O', 'A') and tgrelid = any($1::text[]::regclass[])"#,
        tables,
    )
    .fetch_all(db)
    .await
}

async fn load_table(
    tx: &mut PgConnection,
    table: &Table,
    saved: &Table,
    rows: &mut Rows,
) -> Result<u64> {
    let is_kept: Vec<_> = saved.columns.iter().map(|name| table.columns.contains(name)).collect();
    let columns = saved.columns.iter().filter(|name| table.columns.contains(name));
    let target = Table { name: table.name.clone(), columns: columns.cloned().collect() };
    let mut copy = tx.copy_in_raw(&format!("copy {} from stdin", target.with_columns())).await?;
    if let Err(error) = send_rows(&mut copy, rows, &is_kept).await {
        copy.abort(DAMAGED).await.ok();
        return Err(error);
    }
    copy.finish()
        .await
        .with_context(|| format!("cannot load {}, so nothing was changed", table.name))
}

async fn send_rows(
    copy: &mut PgCopyIn<&mut PgConnection>,
    rows: &mut Rows,
    is_kept: &[bool],
) -> Result<()> {
    let mut batch = Vec::new();
    while let Some(row) = rows.next_in_table()? {
        // A field too many is passed on, for PostgreSQL to refuse.
        let kept = fields(&row).enumerate().filter(|(nth, _)| is_kept.get(*nth) != Some(&false));
        batch.extend(kept.map(|(_, field)| field).collect::<Vec<_>>().join(&b'\t'));
        batch.push(b'\n');
        if batch.len() >= SEND_AT_BYTES {
            copy.send(std::mem::take(&mut batch)).await?;
        }
    }
    copy.send(batch).await?;
    Ok(())
}

async fn set_sequences(tx: &mut PgConnection, schema: &Schema, saved: &[Sequence]) -> Result<()> {
    for (name, _) in schema.sequences(tx).await? {
        // After a restart, a rollback undoes `setval` too.
        execute(tx, [format!("alter sequence {} restart", quoted(&name))]).await?;
        if let Some(saved) = saved.iter().find(|saved| saved.name == name) {
            sqlx::query!("select setval($1::text::regclass, $2)", quoted(&name), saved.last_value)
                .fetch_one(&mut *tx)
                .await?;
        }
    }
    Ok(())
}
