//! The one source of time, which tests can set.

use std::sync::{Arc, Mutex, PoisonError};

use time::OffsetDateTime;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    stopped_at: Arc<Mutex<Option<OffsetDateTime>>>,
}

impl Clock {
    /// Always in UTC, whatever the server's time zone.
    pub fn now(&self) -> OffsetDateTime {
        let stopped_at = *self.stopped_at.lock().unwrap_or_else(PoisonError::into_inner);
        stopped_at.unwrap_or_else(OffsetDateTime::now_utc).to_offset(time::UtcOffset::UTC)
    }

    /// Stops this clock and its clones at `moment`.
    pub fn set(&self, moment: OffsetDateTime) {
        *self.stopped_at.lock().unwrap_or_else(PoisonError::into_inner) = Some(moment);
    }

    pub fn advance(&self, by: time::Duration) {
        self.set(self.now() + by);
    }
}
