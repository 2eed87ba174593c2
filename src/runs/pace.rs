//! Holds a player to the time that their actions take, such as steps on a map.

use axum::http::StatusCode;
use time::{Duration, OffsetDateTime};

use crate::web::{Error, Result, Site};

/// Idle time counts towards later actions up to this, so steps held up by the network all pass.
const CREDIT: Duration = Duration::seconds(6);
/// An action early by no more than this is delayed and not refused, so a program can send single
/// steps as fast as they are answered.
const GRACE: Duration = Duration::milliseconds(250);

/// When the player's actions are over, with one more that takes `millis`.
pub async fn keep(
    site: &Site,
    busy_until: Option<OffsetDateTime>,
    millis: u32,
) -> Result<OffsetDateTime> {
    let now = site.clock.now();
    let free_since = busy_until.map_or(now - CREDIT, |until| until.max(now - CREDIT));
    let due = free_since + Duration::milliseconds(millis.into());
    let early = due - now;
    if early > GRACE {
        let detail = "That is faster than anyone can walk, so those steps were not taken.";
        let seconds = early.whole_seconds().unsigned_abs() + 1;
        return Err(Error::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(seconds));
    }
    if early.is_positive() && site.settings.rate_limit {
        tokio::time::sleep(early.unsigned_abs()).await;
    }
    Ok(due.min(site.clock.now()))
}
