//! The state handed to every handler.

use std::ops::Deref;
use std::sync::Arc;

use moka::sync::Cache;
use sqlx::PgPool;
use tokio::sync::watch;

use super::batch::Finder;
use super::login::Login;
use crate::platform::clock::Clock;
use crate::platform::hashing::HashingPool;
use crate::platform::lru::lru;
use crate::platform::metrics::Metrics;
use crate::platform::settings::Settings;
use crate::rules::codex::Codex;
use crate::rules::game::Access;

const CACHED_REVISIONS: u64 = 32;

#[derive(Clone)]
pub struct Site(Arc<Shared>);

pub struct Shared {
    pub db: PgPool,
    pub settings: Settings,
    pub(crate) has_paywall: bool,
    pub clock: Clock,
    pub hashing: HashingPool,
    pub(crate) revisions: Cache<i32, Arc<Codex>>,
    pub(super) logins: Finder<Login>,
    pub(crate) metrics: Metrics,
    pub(crate) database_is_up: watch::Sender<bool>,
}

impl Site {
    pub(crate) fn new(
        db: PgPool,
        settings: Settings,
        has_paywall: bool,
        clock: Clock,
    ) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Shared {
            logins: Finder::new(&db),
            db,
            settings,
            has_paywall,
            clock,
            hashing: HashingPool::new()?,
            revisions: lru(CACHED_REVISIONS),
            metrics: Metrics::default(),
            database_is_up: watch::Sender::new(true),
        })))
    }

    /// With the paywall off, everyone counts as premium.
    pub(crate) fn access(&self, has_premium: bool) -> Access {
        if has_premium || !self.has_paywall { Access::Premium } else { Access::Free }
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

impl AsRef<Self> for Site {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AsRef<Settings> for Site {
    fn as_ref(&self) -> &Settings {
        &self.settings
    }
}
