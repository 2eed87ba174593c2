//! Reading a backup into a database, in one transaction.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::read::MultiGzDecoder;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::{END_OF_TABLE, FORMAT, Manifest, Table, are_ours, check_known, quoted, tables};
use crate::platform::database::{APPLICATION, MIGRATIONS, explain};

const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// Far more than any row that the game writes.
const MAX_ROW_BYTES: u64 = 128 << 20;
const SEND_AT_BYTES: usize = 256 << 10;
const NOT_A_BACKUP: &str =
    "this is not a backup: give restore a file that `emberwake backup` wrote";
const DAMAGED: &str = "the backup is damaged or cut short, so nothing was changed";

/// Builds the schema that the backup had, loads it, and migrates it. Gives the number of rows.
pub async fn restore(db: &mut PgConnection, file: impl Read, may_overwrite: bool) -> Result<u64> {
    let mut file = BufReader::new(MultiGzDecoder::new(file));
    let manifest = read_manifest(&mut file)?;
    let newest = manifest.migrations.last().context(DAMAGED)?.version;
    let mut tx = db.begin().await?;
    clear(&mut tx, may_overwrite).await?;
    explain(MIGRATIONS.run_to(newest, &mut *tx).await)?;
    let tables = tables(&mut tx).await?;
    ensure!(
        tables == manifest.tables,
        "the backup's tables are not those of its version of Emberwake"
    );

    let put_back = loosen(&mut tx, &tables).await?;
    let mut count = 0;
    for table in &tables {
        count += load(&mut tx, table, &mut file).await?;
    }
    // Only at its very end does gzip check the file's sum.
    ensure!(file.fill_buf().is_ok_and(<[u8]>::is_empty), DAMAGED);
    for sequence in &manifest.sequences {
        sqlx::query!(
            "select setval($1::text::regclass, $2)",
            quoted(&sequence.name),
            sequence.last_value
        )
        .fetch_one(&mut *tx)
        .await?;
    }
    execute(&mut tx, put_back).await.context(DAMAGED)?;
    explain(MIGRATIONS.run(&mut *tx).await)?;
    execute(&mut tx, tables.iter().map(|table| format!("analyze {}", quoted(&table.name)))).await?;
    tx.commit().await?;
    Ok(count)
}

fn read_manifest(file: &mut impl BufRead) -> Result<Manifest> {
    let mut line = String::new();
    file.take(MAX_MANIFEST_BYTES).read_line(&mut line).map_err(|_| anyhow!(NOT_A_BACKUP))?;
    let json: serde_json::Value = serde_json::from_str(&line).map_err(|_| anyhow!(NOT_A_BACKUP))?;
    let format = json["emberwake_backup"].as_u64().context(NOT_A_BACKUP)?;
    ensure!(
        format <= FORMAT.into(),
        "this backup was written by a newer Emberwake: upgrade this one to open it"
    );
    let manifest: Manifest = serde_json::from_value(json).context(DAMAGED)?;
    check_known(&manifest.migrations, "this backup")?;
    Ok(manifest)
}

async fn clear(db: &mut PgConnection, may_overwrite: bool) -> Result<()> {
    let tables = tables(db).await?;
    if tables.is_empty() {
        return Ok(());
    }
    ensure!(
        are_ours(&tables),
        "this database belongs to another program: give Emberwake an empty one"
    );
    ensure!(
        may_overwrite,
        "this database already holds a game: restore into an empty one, or pass --overwrite to replace all of it"
    );
    wait_until_unused(db).await?;
    let drops = sqlx::query_scalar!(
        r#"select format('drop %s if exists %s cascade', kind, name) as "statement!" from (
               select oid, 'table' as kind, oid::regclass::text as name, relnamespace as schema from pg_class where relkind = 'r'
               union all select oid, 'sequence', oid::regclass::text, relnamespace from pg_class where relkind = 'S'
               union all select oid, 'type', oid::regtype::text, typnamespace from pg_type where typtype in ('e', 'd')
               union all select oid, 'routine', oid::regprocedure::text, pronamespace from pg_proc
           ) things
           where schema = current_schema()::regnamespace
             and not exists (select from pg_depend where objid = things.oid and deptype = 'e')
           order by kind = 'table' desc"#
    );
    let drops = drops.fetch_all(&mut *db).await?;
    Ok(execute(db, drops).await?)
}

/// A running server would go on using the Codex revisions that it has in memory. One that has just
/// stopped leaves connections behind for a moment.
async fn wait_until_unused(db: &mut PgConnection) -> Result<()> {
    for _ in 0..30 {
        execute(db, ["select pg_stat_clear_snapshot()".to_owned()]).await?;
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

/// Lets rows arrive in any order and set off nothing. Gives the statements that undo that.
async fn loosen(db: &mut PgConnection, tables: &[Table]) -> Result<Vec<String>> {
    let keys = sqlx::query!(
        r#"select format('alter table %s drop constraint %I', conrelid::regclass, conname) as "drop!",
                  format('alter table %s add constraint %I %s', conrelid::regclass, conname,
                         pg_get_constraintdef(oid)) as "add!"
           from pg_constraint where contype = 'f' and connamespace = current_schema()::regnamespace"#
    )
    .fetch_all(&mut *db)
    .await?;
    let (drops, adds): (Vec<_>, Vec<_>) = keys.into_iter().map(|key| (key.drop, key.add)).unzip();
    let on_each = |statement: &'static str| {
        tables.iter().map(move |table| statement.replace("{}", &quoted(&table.name)))
    };
    execute(db, drops).await?;
    // A migration may have put rows in, which the backup has too.
    execute(db, on_each("alter table {} disable trigger user").chain(on_each("truncate {}")))
        .await?;
    Ok(on_each("alter table {} enable trigger user").chain(adds).collect())
}

async fn load(db: &mut PgConnection, table: &Table, file: &mut impl BufRead) -> Result<u64> {
    let mut copy = db.copy_in_raw(&format!("copy {} from stdin", table.with_columns())).await?;
    let mut rows = Vec::new();
    loop {
        let start = rows.len();
        let read = file.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut rows);
        if read.is_err() || !rows[start..].ends_with(b"\n") {
            copy.abort(DAMAGED).await.ok();
            bail!(DAMAGED);
        }
        if rows[start..] == *END_OF_TABLE {
            copy.send(&rows[..start]).await?;
            return copy
                .finish()
                .await
                .with_context(|| format!("cannot load {}, so nothing was changed", table.name));
        }
        if rows.len() >= SEND_AT_BYTES {
            copy.send(&rows[..]).await?;
            rows.clear();
        }
    }
}

/// The statements are made from the catalogue, never from the file.
async fn execute(
    db: &mut PgConnection,
    statements: impl IntoIterator<Item = String>,
) -> sqlx::Result<()> {
    let script = statements.into_iter().collect::<Vec<_>>().join(";\n");
    sqlx::raw_sql(AssertSqlSafe(script)).execute(db).await.map(drop)
}
