//! Lookups that many requests make at once share a query.
//!
//! This is no cache. Every answer comes from a query that began after its question was asked, so it
//! shows all that any server had committed by then.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{PgConnection, PgPool, Postgres};
use tokio::sync::{mpsc, oneshot};

use super::{Error, Result, Site};

const MAX_BATCH: usize = 128;
/// Without one, a connection that hangs would hold up every later lookup of its kind.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A row that is found by a key.
pub trait Lookup: Clone + Send + Sized + 'static {
    type Key: Clone + Eq + Hash + Send + Sync;

    fn key(&self) -> Self::Key;

    fn fetch(
        db: &mut PgConnection,
        keys: &[Self::Key],
    ) -> impl Future<Output = sqlx::Result<Vec<Self>>> + Send;
}

type Question<L> = (<L as Lookup>::Key, oneshot::Sender<Result<Option<L>>>);

pub async fn look_up<L: Lookup>(site: &Site, key: L::Key) -> Result<Option<L>> {
    let queue = site.kept(|| {
        let (queue, questions) = mpsc::unbounded_channel::<Question<L>>();
        tokio::spawn(answer(site.db.clone(), questions));
        queue
    });
    let (reply, answer) = oneshot::channel();
    queue.send((key, reply)).ok();
    answer.await.map_err(|_| Error::internal("a lookup's worker has stopped"))?
}

async fn answer<L: Lookup>(db: PgPool, mut questions: mpsc::UnboundedReceiver<Question<L>>) {
    let (mut batch, mut held) = (Vec::new(), None);
    while questions.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let keys: Vec<_> = batch.iter().map(|(key, _)| key.clone()).collect();
        let found = fetch::<L>(&db, &mut held, &keys).await.map_err(Error::from);
        for (key, reply) in batch.drain(..) {
            let row = found.as_ref().map(|rows| rows.get(&key).cloned()).map_err(Error::clone);
            reply.send(row).ok();
        }
        // Handing a connection back costs a round trip, so it is kept while there is more to ask.
        if questions.is_empty() {
            held = None;
        }
    }
}

async fn fetch<L: Lookup>(
    db: &PgPool,
    held: &mut Option<PoolConnection<Postgres>>,
    keys: &[L::Key],
) -> sqlx::Result<HashMap<L::Key, L>> {
    let mut connection = match held.take() {
        Some(connection) => connection,
        None => db.acquire().await?,
    };
    let Ok(rows) = tokio::time::timeout(TIME_LIMIT, L::fetch(&mut connection, keys)).await else {
        drop(connection.detach());
        return Err(sqlx::Error::PoolTimedOut);
    };
    let rows = rows?;
    *held = Some(connection);
    Ok(rows.into_iter().map(|row| (row.key(), row)).collect())
}
