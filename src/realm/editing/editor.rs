//! The one way in which an admin changes the Realm.

use sqlx::PgTransaction;

use super::{changes, history};
use crate::audit;
use crate::realm::{Current, NotSaved, Realm};
use crate::rules::realm::World;
use crate::rules::realm::globals::Opening;
use crate::web::{Error, Result, words};

const CHANGES_LOGGED: usize = 30;
const CHANGES_IN_HISTORY: usize = 2;

/// Holds the Realm still while a change is worked out. Dropping it changes nothing.
///
/// Players wait on their connections meanwhile, so do not ask the pool for another.
pub struct Editor<'a> {
    tx: PgTransaction<'static>,
    realm: &'a Realm,
    author: &'a str,
    pub current: Current,
}

impl<'a> Editor<'a> {
    pub async fn open(realm: &'a Realm, author: &'a str) -> Result<Self> {
        let mut tx = realm.site.db.begin().await?;
        let current = realm.hold(&mut tx).await?;
        Ok(Self { tx, realm, author, current })
    }

    /// Makes `world` the one that is played. False if it already is, when nothing is logged.
    pub async fn publish(mut self, world: &World, heading: &str) -> Result<bool> {
        let changes = changes::between(&self.current.world, world);
        if changes.is_empty() {
            return Ok(false);
        }
        let saved = self.realm.save_world(&mut self.tx, world, Some(self.current.revision)).await;
        let revision = match saved {
            Err(NotSaved::Database(error)) => return Err(error.into()),
            saved => saved.map_err(|why| Error::invalid(why.to_string()))?,
        };
        let summary = summarise(heading, &changes, CHANGES_IN_HISTORY);
        history::sign(&mut self.tx, revision, self.author, &summary).await?;
        self.commit(&summarise(heading, &changes, CHANGES_LOGGED)).await?;
        Ok(true)
    }

    /// Publishes the world of an earlier revision as a new one.
    pub async fn restore(self, revision: i32, world: &World) -> Result<bool> {
        self.publish(world, &format!("Restored revision {revision} of the Realm.")).await
    }

    pub async fn set_opening(mut self, opening: Opening) -> Result<()> {
        self.realm.set_opening(&mut self.tx, opening).await?;
        self.commit(&format!("Set the Realm to “{}”.", opening.label())).await
    }

    /// False unless a boss of that name had fallen.
    pub async fn call_boss(mut self, name: &str) -> Result<bool> {
        let Some(name) = self.current.world.boss_named(name).map(|boss| boss.name.clone()) else {
            return Ok(false);
        };
        let has_returned = self.realm.call_boss(&mut self.tx, &name).await?;
        if has_returned {
            self.commit(&format!("Called {name} back to the Realm.")).await?;
        }
        Ok(has_returned)
    }

    async fn commit(mut self, action: &str) -> Result<()> {
        audit::record(&mut *self.tx, &self.realm.site, self.author, action).await?;
        Ok(self.tx.commit().await?)
    }
}

fn summarise(heading: &str, changes: &[String], most: usize) -> String {
    let (listed, more) = changes.split_at(most.min(changes.len()));
    let rest = match more.len() {
        0 => String::new(),
        more => format!(" And {}.", words::count(more, "more change")),
    };
    format!("{heading} {}{rest}", listed.join(" "))
}
