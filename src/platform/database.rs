//! Opens the host's PostgreSQL or a private one, and brings its schema up to date.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use sqlx::migrate::MigrateError;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool};

use super::cluster::Cluster;
use super::settings::Settings;

const MAX_CONNECTIONS: u32 = 16;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
/// A connection used more recently than this is trusted, which saves a round trip a query.
const PING_AFTER_IDLE: Duration = Duration::from_secs(1);

pub struct Database {
    pub pool: PgPool,
    /// Stops when its last user drops it.
    _cluster: Option<Cluster>,
}

impl Database {
    pub async fn open(settings: &Settings) -> Result<Self> {
        match &settings.database_url {
            Some(url) => Self::connect(parse_url(url)?, None, "check DATABASE_URL").await,
            None => {
                let cluster = Cluster::join(settings)?;
                let advice = format!("see {}", cluster.log_file().display());
                Self::connect(parse_url(&cluster.url("postgres"))?, Some(cluster), &advice).await
            }
        }
    }

    async fn connect(
        options: PgConnectOptions,
        cluster: Option<Cluster>,
        advice: &str,
    ) -> Result<Self> {
        let options = options.application_name("emberwake").disable_statement_logging();
        // A lone connection reports why it failed, where a pool would retry until it timed out.
        let attempt = tokio::time::timeout(CONNECT_TIMEOUT, PgConnection::connect_with(&options));
        let mut connection = match attempt.await {
            Ok(Ok(connection)) => connection,
            Ok(Err(error)) => bail!("cannot connect to PostgreSQL ({}): {advice}", cause(&error)),
            Err(_) => bail!("cannot connect to PostgreSQL (no answer): {advice}"),
        };
        migrate(&mut connection).await?;
        connection.close().await?;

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
        Ok(Self { pool, _cluster: cluster })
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

async fn migrate(connection: &mut PgConnection) -> Result<()> {
    match sqlx::migrate!().run(connection).await {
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
        sqlx::Error::Database(error) => error
            .code()
            .is_some_and(|code| ["08", "53", "57P"].iter().any(|class| code.starts_with(class))),
        _ => false,
    }
}
