//! What an admin, the stream or a purchase can do to the Realm. Most take the transaction in which
//! the change is logged or paid for: call them late in it, as the Realm is then held until it ends.

use std::sync::Arc;

use sqlx::PgConnection;

use super::Realm;
use super::head::{self, Head};
use super::slice::Slice;
use super::sql::json;
use crate::rules::realm::commons::Opening;
use crate::rules::realm::words::clean;
use crate::rules::realm::world::Flaw;
use crate::rules::realm::{PlayerId, RealmState, World};
use crate::web::Site;

pub struct Current {
    pub world: Arc<World>,
    pub revision: i32,
    pub opening: Opening,
    pub is_stream_live: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum NotSaved {
    #[error("{}", .0.iter().map(Flaw::to_string).collect::<Vec<_>>().join("\n"))]
    Flawed(Vec<Flaw>),
    #[error("Someone else has changed the world meanwhile.")]
    Stale,
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

/// Gives a new database the shipped world.
pub async fn load_shipped(site: &Site) -> sqlx::Result<()> {
    let mut tx = site.db.begin().await?;
    head::lock(&mut tx).await?;
    sqlx::query!(
        "insert into realm_worlds (world, created_at)
         select $1::text::json, $2 where not exists (select from realm_worlds)",
        json(&World::shipped()),
        site.clock.now(),
    )
    .execute(&mut *tx)
    .await?;
    tx.commit().await
}

impl From<Head> for Current {
    fn from(Head { world, revision, commons, .. }: Head) -> Self {
        Self { world, revision, opening: commons.opening, is_stream_live: commons.is_stream_live }
    }
}

impl Realm {
    pub async fn current(&self) -> sqlx::Result<Current> {
        Ok(Head::read(&mut *self.site.db.acquire().await?, self).await?.into())
    }

    /// The same, and it stays so until the transaction ends.
    pub async fn hold(&self, tx: &mut PgConnection) -> sqlx::Result<Current> {
        Ok(Head::hold(tx, self).await?.into())
    }

    /// Replaces the world while it runs, and gives the new revision. With `expected_revision`, only if
    /// that is still the one being played.
    pub async fn save_world(
        &self,
        tx: &mut PgConnection,
        world: &World,
        expected_revision: Option<i32>,
    ) -> Result<i32, NotSaved> {
        let flaws = world.validate();
        if !flaws.is_empty() {
            return Err(NotSaved::Flawed(flaws));
        }
        let before = Head::hold(tx, self).await?;
        if expected_revision.is_some_and(|expected| expected != before.revision) {
            return Err(NotSaved::Stale);
        }
        sqlx::query!(
            "insert into realm_worlds (world, created_at) values ($1::text::json, $2)",
            json(world),
            before.date
        )
        .execute(&mut *tx)
        .await?;
        let head = Head::read(tx, self).await?;
        let players = visibly_affected(tx, &head).await?.into_iter().chain(head.commons.raiders());
        let mut slice = Slice::load(tx, &self.site, &head, players).await?;
        slice.state.forget_removed_bosses();
        slice.save(tx).await?;
        Ok(head.revision)
    }

    pub async fn set_opening(&self, tx: &mut PgConnection, opening: Opening) -> sqlx::Result<()> {
        let head = Head::hold(tx, self).await?;
        change(tx, &self.site, &head, |state| {
            state.set_hours(opening, state.commons.is_stream_live)
        })
        .await
    }

    pub async fn set_stream_live(&self, is_live: bool) -> sqlx::Result<()> {
        let (_permit, mut tx) = self.begin().await?;
        let head = Head::hold(&mut tx, self).await?;
        change(&mut tx, &self.site, &head, |state| state.set_hours(state.commons.opening, is_live))
            .await?;
        tx.commit().await
    }

    /// Brings back a fallen boss, and says whether there was one of that name.
    pub async fn call_boss(&self, tx: &mut PgConnection, name: &str) -> sqlx::Result<bool> {
        let head = Head::hold(tx, self).await?;
        change(tx, &self.site, &head, |state| state.call_boss(name)).await
    }
}

/// Those whom an edit may change in the eyes of others. The rest adapt when they are next loaded.
async fn visibly_affected(tx: &mut PgConnection, head: &Head) -> sqlx::Result<Vec<PlayerId>> {
    let (xs, ys): (Vec<_>, Vec<_>) = head.world.tiles().map(|(tile, _)| (tile.x, tile.y)).unzip();
    sqlx::query_scalar!(
        "select id from realm_players where level is not null
         and (unseen_until > $1 or (x, y) not in (select * from unnest($2::integer[], $3::integer[])))",
        head.now,
        &xs,
        &ys,
    )
    .fetch_all(tx)
    .await
}

/// Multiplies everyone's XP for a while, "thanks to" whoever is named, once for each key. It says
/// whether the key was new.
pub async fn boost(
    tx: &mut PgConnection,
    site: &Site,
    key: &str,
    thanks_to: &str,
) -> sqlx::Result<bool> {
    let head = Head::hold_uncached(tx, site).await?;
    let claim = sqlx::query!(
        "insert into realm_boosts values ($1, $2) on conflict do nothing",
        key,
        site.clock.now()
    );
    let is_new = claim.execute(&mut *tx).await?.rows_affected() == 1;
    if is_new {
        change(tx, site, &head, |state| state.boost(&clean(thanks_to))).await?;
    }
    Ok(is_new)
}

async fn change<T>(
    tx: &mut PgConnection,
    site: &Site,
    head: &Head,
    edit: impl FnOnce(&mut RealmState) -> T,
) -> sqlx::Result<T> {
    let mut slice = Slice::load(tx, site, head, []).await?;
    let result = edit(&mut slice.state);
    slice.save(tx).await?;
    Ok(result)
}
