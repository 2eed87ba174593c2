//! Opens the host's PostgreSQL or a private one, and brings its schema up to date.

use std::mem::replace;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool};
use tokio::sync::watch;

use super::cluster::Cluster;
use super::settings::Settings;

/// How our connections show in `pg_stat_activity`.
pub const APPLICATION: &str = "emberwake";
const PROBE_EVERY: Duration = Duration::from_millis(250);
const PROBE_TIMEOUT: Duration = Duration::from_secs(4);
const MAX_CONNECTIONS: u32 = 16;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
/// A connection used more recently than this is trusted, which saves a round trip a query.
const PING_AFTER_IDLE: Duration = Duration::from_secs(1);

pub static MIGRATIONS: Migrator = sqlx::migrate!();

pub struct Database {
    pub pool: PgPool,
    /// Stops when its last user drops it.
    cluster: Option<Arc<Cluster>>,
}

impl Database {
    pub async fn open(settings: &Settings) -> Result<Self> {
        let (database, mut connection) = Self::open_as_it_is(settings).await?;
        explain(MIGRATIONS.run(&mut connection).await)?;
        connection.close().await?;
        Ok(database)
    }

    /// Leaves the schema alone, and also gives a connection of its own.
    pub async fn open_as_it_is(settings: &Settings) -> Result<(Self, PgConnection)> {
        match &settings.database_url {
            Some(url) => Self::connect(parse_url(url)?, None, "check DATABASE_URL").await,
            None => {
                let cluster = Arc::new(Cluster::join(settings)?);
                let advice = format!("see {}", cluster.log_file().display());
                Self::connect(parse_url(&cluster.url("postgres"))?, Some(cluster), &advice).await
            }
        }
    }

    async fn connect(
        options: PgConnectOptions,
        cluster: Option<Arc<Cluster>>,
        advice: &str,
    ) -> Result<(Self, PgConnection)> {
        let options = options.application_name(APPLICATION).disable_statement_logging();
        // A lone connection reports why it failed, where a pool would retry until it timed out.
        let attempt = tokio::time::timeout(CONNECT_TIMEOUT, PgConnection::connect_with(&options));
        let connection = match attempt.await {
            Ok(Ok(connection)) => connection,
            Ok(Err(error)) => bail!("cannot connect to PostgreSQL ({}): {advice}", cause(&error)),
            Err(_) => bail!("cannot connect to PostgreSQL (no answer): {advice}"),
        };
        let pool = PgPoolOptions::new()
            .max_connections(MAX_CONNECTIONS)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(|connection, usage| {
                Box::pin(async move {
                    Ok(usage.idle_for < PING_AFTER_IDLE || connection.ping().await.is_ok())
                })
            })
            .connect_lazy_with(options);
        Ok((Self { pool, cluster }, connection))
    }

    /// Keeps `is_up` true to the facts, and starts a private database again if it dies.
    pub async fn watch(&self, is_up: &watch::Sender<bool>) {
        let mut probe = None;
        loop {
            let answer = tokio::time::timeout(PROBE_TIMEOUT, self.probe(&mut probe)).await;
            let failure = answer.unwrap_or(Err(sqlx::Error::PoolTimedOut)).err();
            // A database with no room for the probe still serves the pool.
            let failure = failure.filter(|error| !has_code(error, "53300"));
            if is_up.send_if_modified(|is_up| replace(is_up, failure.is_none()) != *is_up) {
                match &failure {
                    Some(error) => tracing::warn!("the database is away: {}", cause(error)),
                    None => tracing::warn!("the database is back"),
                }
            }
            if let (Some(_), Some(cluster)) = (failure, self.cluster.clone())
                && let Ok(Err(error)) = tokio::task::spawn_blocking(move || cluster.revive()).await
            {
                tracing::error!("{error:#}");
            }
            tokio::time::sleep(PROBE_EVERY).await;
        }
    }

    /// It has a connection of its own, so that a busy pool is not taken for an outage.
    async fn probe(&self, held: &mut Option<PgConnection>) -> sqlx::Result<()> {
        if let Some(mut connection) = held.take()
            && connection.ping().await.is_ok()
        {
            *held = Some(connection);
        } else {
            *held = Some(PgConnection::connect_with(&self.pool.connect_options()).await?);
        }
        Ok(())
    }

    pub async fn close(self) {
        self.pool.close().await;
    }
}

fn parse_url(url: &str) -> Result<PgConnectOptions> {
    let is_postgres = ["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme));
    url.parse().ok().filter(|_| is_postgres).ok_or_else(|| {
        anyhow!("DATABASE_URL is not a PostgreSQL address: write it as postgres://user:password@host/database, or unset it")
    })
}

/// Says what to do about a failed migration.
pub fn explain(migrated: Result<(), MigrateError>) -> Result<()> {
    match migrated {
        Ok(()) => Ok(()),
        Err(MigrateError::VersionMissing(_)) => {
            bail!("this database was written by a newer Emberwake: upgrade this one to open it")
        }
        Err(MigrateError::VersionMismatch(_)) => {
            bail!("this database belongs to another program or build: give Emberwake an empty one")
        }
        Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)) => bail!(
            "cannot set up the database ({}): give Emberwake a database that its user owns",
            cause(&error)
        ),
        Err(error) => Err(error.into()),
    }
}

fn cause(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        other => other.to_string(),
    }
}

/// The name of the constraint that a statement broke.
pub fn broken_constraint(error: &sqlx::Error) -> Option<&str> {
    error.as_database_error()?.constraint()
}

/// Whether the database is away, as opposed to unhappy with a statement.
pub fn is_outage(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Io(_)
        | sqlx::Error::Tls(_)
        | sqlx::Error::PoolTimedOut
        | sqlx::Error::PoolClosed => true,
        // Connection trouble, exhausted resources, and shutting down or starting up.
        _ => ["08", "53", "57P"].iter().any(|class| has_code(error, class)),
    }
}

fn has_code(error: &sqlx::Error, start: &str) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| code.starts_with(start))
}
