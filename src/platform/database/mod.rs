//! Opens the host's PostgreSQL or a private one, and brings its schema up to date.

mod errors;
pub mod migrations;
mod pooler;
mod url;

use std::mem::replace;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use sqlx::postgres::PgPoolOptions;
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool};
use tokio::sync::watch;

pub use self::errors::{broken_constraint, is_outage};
use self::errors::{cause, has_code};
use self::url::Target;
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

pub struct Database {
    pub pool: PgPool,
    /// Which one it is, for messages.
    pub name: String,
    /// Stops when its last user drops it.
    cluster: Option<Arc<Cluster>>,
}

impl Database {
    /// Migrates it, and so makes a game if it holds none.
    pub async fn open(settings: &Settings) -> Result<Self> {
        let (database, mut connection) = Self::connect(settings).await?;
        if migrations::run(&mut connection).await? {
            tracing::info!("made a new game in {}", database.name);
        }
        connection.close().await?;
        Ok(database)
    }

    /// As [`Self::connect`], but it makes nothing, and fails unless there is a game.
    pub async fn connect_to_game(settings: &Settings) -> Result<(Self, PgConnection)> {
        const NO_GAME: &str =
            "holds no game: pass the server's --data-dir, or set its DATABASE_URL";
        let is_somewhere = settings.database_url.is_some() || Cluster::exists(settings);
        ensure!(is_somewhere, "{} {NO_GAME}", settings.data_dir.display());
        let (database, mut connection) = Self::connect(settings).await?;
        let applied = migrations::applied(&mut connection).await?;
        ensure!(!applied.is_empty(), "{} {NO_GAME}", database.name);
        Ok((database, connection))
    }

    /// Leaves the schema alone, and also gives a connection of its own.
    pub async fn connect(settings: &Settings) -> Result<(Self, PgConnection)> {
        if let Some(address) = &settings.database_url {
            let target = url::parse(address)?;
            return Self::connect_to(url::describe(&target.options), target, None).await;
        }
        let cluster = Arc::new(Cluster::join(settings)?);
        let target = Target {
            options: cluster.url("postgres").parse()?,
            advice: format!("see {}", cluster.log_file().display()),
        };
        let name = format!("the data folder {}", settings.data_dir.display());
        Self::connect_to(name, target, Some(cluster)).await
    }

    async fn connect_to(
        name: String,
        Target { options, advice }: Target,
        cluster: Option<Arc<Cluster>>,
    ) -> Result<(Self, PgConnection)> {
        // PgBouncer refuses `extra_float_digits`, and PostgreSQL's default loses no digit.
        let options = options.extra_float_digits(None);
        let options = options.application_name(APPLICATION).disable_statement_logging();
        // A lone connection reports why it failed, where a pool would retry until it timed out.
        let attempt = tokio::time::timeout(CONNECT_TIMEOUT, PgConnection::connect_with(&options));
        let mut connection = match attempt.await {
            Ok(Ok(connection)) => connection,
            Ok(Err(error)) => bail!("cannot connect to PostgreSQL ({}): {advice}", cause(&error)),
            Err(_) => bail!("cannot connect to PostgreSQL (no answer): {advice}"),
        };
        if cluster.is_none() {
            pooler::check(&mut connection, &options).await?;
        }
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
        Ok((Self { pool, name, cluster }, connection))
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
                && let Ok(Err(error)) = tokio::task::spawn_blocking(move || cluster.restart()).await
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
