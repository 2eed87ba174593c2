//! The state handed to every handler.

use std::ops::Deref;
use std::sync::Arc;

use sqlx::PgPool;

use crate::platform::cache::Cache;
use crate::platform::clock::Clock;
use crate::platform::hashing::HashingPool;
use crate::platform::settings::Settings;
use crate::rules::codex::Codex;
use crate::rules::game::Access;

const CACHED_REVISIONS: usize = 32;

#[derive(Clone)]
pub struct Site(Arc<Shared>);

pub struct Shared {
    pub db: PgPool,
    pub settings: Settings,
    pub clock: Clock,
    pub hashing: HashingPool,
    pub(crate) revisions: Cache<i32, Codex>,
}

impl Site {
    pub(crate) fn new(db: PgPool, settings: Settings, clock: Clock) -> anyhow::Result<Self> {
        let (hashing, revisions) = (HashingPool::new()?, Cache::new(CACHED_REVISIONS));
        Ok(Self(Arc::new(Shared { db, settings, clock, hashing, revisions })))
    }

    /// With the paywall off, everyone counts as premium.
    pub(crate) fn access(&self, has_premium: bool) -> Access {
        if has_premium || !self.settings.paywall { Access::Premium } else { Access::Free }
    }

    pub(crate) fn trusts_address(&self, is_confirmed: bool) -> bool {
        is_confirmed || !self.settings.confirms_addresses()
    }
}

impl Deref for Site {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
