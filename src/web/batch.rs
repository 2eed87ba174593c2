//! Work that many requests ask of the database at once shares a statement.
//!
//! This is no cache, and no write is put off. Each answer comes from a statement that began after it
//! was asked for and has committed. Nothing waits for company: a batch is whatever arrived while the
//! one before was running.

use std::slice;
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{PgConnection, PgPool, Postgres};
use tokio::sync::{mpsc, oneshot};

use super::{Error, Result};
use crate::platform::database;

const MAX_BATCH: usize = 128;
/// Without one, a connection that hangs would hold up all later work of its kind.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Something that one statement can do many of.
pub trait BatchedQuery: Send + Sync + Sized + 'static {
    type Outcome: Send;

    /// Gives an outcome for each, in order.
    fn run_all(
        db: &mut PgConnection,
        queries: &[Self],
    ) -> impl Future<Output = sqlx::Result<Vec<Self::Outcome>>> + Send;
}

/// A row that is found by a key.
///
/// Join `unnest((select $1))` to a lateral subquery with `limit 1`. PostgreSQL then cannot see the
/// batch's size, so it keeps one plan, and that plan uses the index. With `= any($1)` it plans each
/// batch afresh, which costs more than running it.
pub trait Lookup: Clone + Send + Sized + 'static {
    type Key: Clone + PartialEq + Send + Sync;

    fn key(&self) -> &Self::Key;

    fn fetch(
        db: &mut PgConnection,
        keys: &[Self::Key],
    ) -> impl Future<Output = sqlx::Result<Vec<Self>>> + Send;
}

struct Find<L: Lookup>(L::Key);

impl<L: Lookup> BatchedQuery for Find<L> {
    type Outcome = Option<L>;

    async fn run_all(db: &mut PgConnection, queries: &[Self]) -> sqlx::Result<Vec<Option<L>>> {
        let keys: Vec<_> = queries.iter().map(|find| find.0.clone()).collect();
        let rows = L::fetch(db, &keys).await?;
        Ok(keys.iter().map(|key| rows.iter().find(|row| row.key() == key).cloned()).collect())
    }
}

/// Finds rows of one kind, in batches.
pub struct Finder<L: Lookup>(Batcher<Find<L>>);

impl<L: Lookup> Finder<L> {
    pub fn new(db: &PgPool) -> Self {
        Self(Batcher::new(db))
    }

    pub async fn find(&self, key: L::Key) -> Result<Option<L>> {
        self.0.run(Find(key)).await
    }
}

type Request<Q> = (Q, oneshot::Sender<Result<<Q as BatchedQuery>::Outcome>>);

/// The queue for one kind of query. Its worker stops when it is dropped.
pub struct Batcher<Q: BatchedQuery>(mpsc::UnboundedSender<Request<Q>>);

impl<Q: BatchedQuery> Batcher<Q> {
    pub fn new(db: &PgPool) -> Self {
        let (queue, requests) = mpsc::unbounded_channel();
        tokio::spawn(Worker { db: db.clone(), held: None }.serve(requests));
        Self(queue)
    }

    pub async fn run(&self, query: Q) -> Result<Q::Outcome> {
        let (reply, outcome) = oneshot::channel();
        self.0.send((query, reply)).ok();
        outcome.await.map_err(|_| Error::internal("a batch's worker has stopped"))?
    }
}

struct Worker {
    db: PgPool,
    /// Handing a connection back costs a round trip, so it is kept while there is more to do.
    held: Option<PoolConnection<Postgres>>,
}

impl Worker {
    async fn serve<Q: BatchedQuery>(mut self, mut requests: mpsc::UnboundedReceiver<Request<Q>>) {
        let mut batch = Vec::new();
        while requests.recv_many(&mut batch, MAX_BATCH).await > 0 {
            let (queries, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
            for (reply, outcome) in replies.into_iter().zip(self.outcomes(&queries).await) {
                reply.send(outcome).ok();
            }
            if requests.is_empty() {
                self.held = None;
            }
        }
    }

    async fn outcomes<Q: BatchedQuery>(&mut self, queries: &[Q]) -> Vec<Result<Q::Outcome>> {
        let error = match self.attempt(queries).await {
            Ok(outcomes) => return outcomes.into_iter().map(Ok).collect(),
            Err(error) => error,
        };
        if database::is_outage(&error) {
            let error = Error::from(error);
            return queries.iter().map(|_| Err(error.clone())).collect();
        }
        // The statement did nothing. One query, or a deadlock, must not fail the rest.
        let mut outcomes = Vec::new();
        for query in queries {
            let alone = self.attempt(slice::from_ref(query)).await;
            outcomes.push(alone.map(|mut outcome| outcome.remove(0)).map_err(Error::from));
        }
        outcomes
    }

    async fn attempt<Q: BatchedQuery>(&mut self, queries: &[Q]) -> sqlx::Result<Vec<Q::Outcome>> {
        let mut connection = match self.held.take() {
            Some(connection) => connection,
            None => self.db.acquire().await?,
        };
        let running = tokio::time::timeout(TIME_LIMIT, Q::run_all(&mut connection, queries));
        let Ok(outcomes) = running.await else {
            drop(connection.detach());
            return Err(sqlx::Error::PoolTimedOut);
        };
        outcomes.inspect(|_| self.held = Some(connection))
    }
}
