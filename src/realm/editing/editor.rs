//! The one way in which an admin changes the Realm.

use sqlx::PgTransaction;

use super::changes;
use crate::audit;
use crate::realm::{self, Current, NotSaved};
use crate::rules::realm::World;
use crate::rules::realm::commons::Opening;
use crate::web::{Error, Result, Site, words};

const CHANGES_LOGGED: usize = 30;

/// Holds the Realm still while a change is worked out. Dropping it changes nothing.
///
/// Players wait on their connections meanwhile, so do not ask the pool for another.
pub struct Editor<'a> {
    tx: PgTransaction<'static>,
    site: &'a Site,
    author: &'a str,
    pub current: Current,
}

impl<'a> Editor<'a> {
    pub async fn open(site: &'a Site, author: &'a str) -> Result<Self> {
        let mut tx = site.db.begin().await?;
        let current = realm::hold(&mut tx, site).await?;
        Ok(Self { tx, site, author, current })
    }

    /// Makes `world` the one that is played. False if it already is, when nothing is logged.
    pub async fn publish(mut self, world: &World, heading: &str) -> Result<bool> {
        let mut changes = changes::between(&self.current.world, world);
        if changes.is_empty() {
            return Ok(false);
        }
        match realm::save_world(&mut self.tx, self.site, world, Some(self.current.revision)).await {
            Err(NotSaved::Database(error)) => return Err(error.into()),
            saved => saved.map_err(|why| Error::invalid(why.to_string()))?,
        };
        let more = changes.len().saturating_sub(CHANGES_LOGGED);
        changes.truncate(CHANGES_LOGGED);
        changes.extend((more > 0).then(|| format!("And {}.", words::count(more, "more change"))));
        self.commit(&format!("{heading} {}", changes.join(" "))).await?;
        Ok(true)
    }

    pub async fn set_opening(mut self, opening: Opening) -> Result<()> {
        realm::set_opening(&mut self.tx, self.site, opening).await?;
        self.commit(&format!("Set the Realm to “{}”.", opening.label())).await
    }

    /// False unless a boss of that name had fallen.
    pub async fn call_boss(mut self, name: &str) -> Result<bool> {
        let Some(name) = self.current.world.boss_named(name).map(|boss| boss.name.clone()) else {
            return Ok(false);
        };
        let has_returned = realm::call_boss(&mut self.tx, self.site, &name).await?;
        if has_returned {
            self.commit(&format!("Called {name} back to the Realm.")).await?;
        }
        Ok(has_returned)
    }

    async fn commit(mut self, deed: &str) -> Result<()> {
        audit::record(&mut *self.tx, self.site, self.author, deed).await?;
        Ok(self.tx.commit().await?)
    }
}
