//! A backup is one gzipped text file: a line of JSON that lists the tables, then each table's rows as
//! PostgreSQL's `COPY` writes them, closed by a line that holds `\.`.
//!
//! It is made through an ordinary connection, so it needs no `pg_dump` of a matching version. Tables
//! are found in the catalogue, so a new one cannot be left out.

mod restore;
mod save;

use anyhow::{Result, ensure};
pub use restore::restore;
pub use save::save;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use super::database::MIGRATIONS;

const FORMAT: u32 = 1;
const END_OF_TABLE: &[u8] = b"\\.\n";
const MIGRATIONS_TABLE: &str = "_sqlx_migrations";

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// The version of the file's shape.
    emberwake_backup: u32,
    /// Those that had been applied, oldest first.
    migrations: Vec<Migration>,
    tables: Vec<Table>,
    sequences: Vec<Sequence>,
}

#[derive(Serialize, Deserialize)]
struct Migration {
    version: i64,
    #[serde(with = "hex")]
    checksum: Vec<u8>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Table {
    name: String,
    columns: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Sequence {
    name: String,
    last_value: i64,
}

impl Table {
    /// As `COPY` names it.
    fn with_columns(&self) -> String {
        let columns: Vec<_> = self.columns.iter().map(|column| quoted(column)).collect();
        format!("{} ({})", quoted(&self.name), columns.join(", "))
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// All but the list of migrations, and any that belong to an extension.
async fn tables(db: &mut PgConnection) -> sqlx::Result<Vec<Table>> {
    sqlx::query_as!(
        Table,
        r#"select c.relname::text as "name!",
               array(select attname::text from pg_attribute
                     where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
                     order by attnum) as "columns!"
           from pg_class c
           where c.relkind = 'r' and c.relnamespace = current_schema()::regnamespace and c.relname <> $1
             and not exists (select from pg_depend where objid = c.oid and deptype = 'e')
           order by c.relname collate "C""#,
        MIGRATIONS_TABLE,
    )
    .fetch_all(db)
    .await
}

fn are_ours(tables: &[Table]) -> bool {
    tables.iter().any(|table| table.name == "codex_revisions")
}

/// `what` is "this database" or "this backup".
fn check_known(migrations: &[Migration], what: &str) -> Result<()> {
    for applied in migrations {
        let known = MIGRATIONS.iter().find(|known| known.version == applied.version);
        ensure!(
            known.is_some(),
            "{what} was written by a newer Emberwake: upgrade this one to open it"
        );
        ensure!(
            known.is_some_and(|known| *known.checksum == applied.checksum),
            "{what} was written by another build of Emberwake: use that build"
        );
    }
    Ok(())
}
