//! The schema's history, and how far along it a database is.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{Connection, PgConnection};

use super::errors::{cause, has_code};

const LOCK: i64 = i64::from_be_bytes(*b"ew-migra");
const NOT_OURS: &str = "this database belongs to another program: give Emberwake an empty one";

/// sqlx's own lock belongs to a session, which a pooler does not keep.
pub static ALL: LazyLock<Migrator> =
    LazyLock::new(|| Migrator { locking: false, ..sqlx::migrate!() });

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub version: i64,
    #[serde(with = "hex")]
    checksum: Vec<u8>,
}

impl Applied {
    fn is_ours(&self) -> bool {
        ALL.iter().any(|known| known.version == self.version && *known.checksum == self.checksum)
    }
}

/// Oldest first. There are none in a database that holds no game.
pub async fn applied(db: &mut PgConnection) -> Result<Vec<Applied>> {
    let has_table =
        sqlx::query_scalar!(r#"select to_regclass('_sqlx_migrations') is not null as "is!""#);
    if !has_table.fetch_one(&mut *db).await? {
        return Ok(Vec::new());
    }
    let rows = sqlx::query_as("select version, checksum from _sqlx_migrations order by version");
    let rows = rows.fetch_all(db).await?.into_iter();
    let applied: Vec<_> = rows.map(|(version, checksum)| Applied { version, checksum }).collect();
    ensure!(applied.first().is_none_or(Applied::is_ours), NOT_OURS);
    check_known(&applied, "this database")?;
    Ok(applied)
}

/// `what` is "this database" or "this backup".
pub fn check_known(applied: &[Applied], what: &str) -> Result<()> {
    for migration in applied {
        ensure!(
            ALL.version_exists(migration.version),
            "{what} was written by a newer Emberwake: upgrade this one to open it"
        );
        ensure!(
            migration.is_ours(),
            "{what} was written by another build of Emberwake: use that build"
        );
    }
    Ok(())
}

/// Until the transaction ends, nobody else migrates or restores.
pub async fn lock(tx: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::query("select pg_advisory_xact_lock($1)").bind(LOCK).execute(&mut *tx).await?;
    // A table with deferred triggers waiting cannot be altered.
    sqlx::raw_sql("set constraints all immediate").execute(tx).await.map(drop)
}

/// Applies all that are missing, or none. Says whether the database held no game before.
pub async fn run(db: &mut PgConnection) -> Result<bool> {
    let mut tx = db.begin().await?;
    lock(&mut tx).await?;
    let is_new = applied(&mut tx).await?.is_empty();
    run_to(&mut tx, i64::MAX).await?;
    tx.commit().await?;
    Ok(is_new)
}

/// The caller holds the [`lock`].
pub async fn run_to(tx: &mut PgConnection, version: i64) -> Result<()> {
    match ALL.run_to(version, tx).await {
        Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)) => {
            let cure = if has_code(&error, "42501") {
                "give Emberwake a database that its user owns"
            } else {
                "move what is in the way, or give Emberwake a database of its own"
            };
            bail!("cannot set up the database ({}): {cure}", cause(&error))
        }
        outcome => Ok(outcome?),
    }
}
