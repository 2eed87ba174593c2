//! The state handed to every handler.

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::Extensions;
use sqlx::PgPool;
use tokio::sync::watch;

use crate::platform::cache::Cache;
use crate::platform::clock::Clock;
use crate::platform::hashing::HashingPool;
use crate::platform::metrics::Metrics;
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
    pub(crate) metrics: Metrics,
    pub(crate) database_is_up: watch::Sender<bool>,
    kept: Mutex<Extensions>,
}

impl Site {
    pub(crate) fn new(db: PgPool, settings: Settings, clock: Clock) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Shared {
            db,
            settings,
            clock,
            hashing: HashingPool::new()?,
            revisions: Cache::new(CACHED_REVISIONS),
            metrics: Metrics::default(),
            database_is_up: watch::Sender::new(true),
            kept: Mutex::default(),
        })))
    }

    /// This server's one value of a type, which is made when it is first asked for.
    pub(crate) fn kept<T: Clone + Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> T {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(make).clone()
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
