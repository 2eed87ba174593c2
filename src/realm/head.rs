//! The lock, and what every change and every view starts from.

use std::sync::Arc;

use sqlx::types::Json;
use sqlx::{PgConnection, PgTransaction};
use time::OffsetDateTime;
use tokio::sync::SemaphorePermit;

use super::clock;
use crate::rules::dice::Seed;
use crate::rules::realm::commons::Commons;
use crate::rules::realm::{Realm, Time, World};
use crate::web::Site;

/// "realm" in ASCII.
const LOCK: i64 = 0x72_65_61_6c_6d;

pub(super) struct Head {
    pub world: Arc<World>,
    pub revision: i32,
    pub commons: Commons,
    pub now: Time,
    /// The same moment on the real clock.
    pub date: OffsetDateTime,
    seed: Seed,
    changes: i64,
}

/// Holds the Realm until the transaction ends. Whoever holds it waits for no other lock, so there
/// can be no deadlock.
pub(super) async fn lock(tx: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::query("select pg_advisory_xact_lock($1)").bind(LOCK).execute(tx).await?;
    Ok(())
}

/// Queues in memory first, so that a rush on the Realm cannot take every connection in the pool.
pub(super) async fn begin(
    site: &Site,
) -> sqlx::Result<(SemaphorePermit<'_>, PgTransaction<'static>)> {
    let turn = site.realm_turns.acquire().await.expect("it is never closed");
    Ok((turn, site.db.begin().await?))
}

impl Head {
    pub async fn hold(tx: &mut PgConnection, site: &Site) -> sqlx::Result<Self> {
        lock(tx).await?;
        Self::read(tx, site).await
    }

    pub async fn read(db: &mut PgConnection, site: &Site) -> sqlx::Result<Self> {
        let row = sqlx::query!(
            r#"select seed as "seed!", changes as "changes!", commons as "commons!: Json<Commons>",
                   (select max(id) from realm_worlds) as "revision!"
               from realm"#
        )
        .fetch_one(&mut *db)
        .await?;
        let seed =
            row.seed.try_into().map_err(|_| sqlx::Error::Decode("a seed has 32 bytes".into()))?;
        let world = match site.realm_worlds.get(&row.revision) {
            Some(world) => world,
            None => site.realm_worlds.insert(row.revision, stored_world(db, row.revision).await?),
        };
        Ok(Self {
            world,
            revision: row.revision,
            commons: row.commons.0,
            now: clock::now(db, site).await?,
            date: site.clock.now(),
            seed: Seed::from_bytes(seed),
            changes: row.changes,
        })
    }

    /// With nobody in hand yet.
    pub fn realm(&self) -> Realm<'_> {
        let dice = self.seed.dice(self.changes.unsigned_abs(), 0);
        Realm::new(&self.world, self.commons.clone(), self.now, dice)
    }
}

pub(super) async fn stored_world(db: &mut PgConnection, revision: i32) -> sqlx::Result<World> {
    let query = sqlx::query_scalar!(
        r#"select world as "world: Json<World>" from realm_worlds where id = $1"#,
        revision
    );
    Ok(query.fetch_one(db).await?.0)
}
