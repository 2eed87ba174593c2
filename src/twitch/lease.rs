//! Of several servers, one holds the chat connection.

use std::time::Duration as Pause;

use time::Duration;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::web::Site;

const TERM: Duration = Duration::seconds(10);
const RENEW_EVERY: Pause = Pause::from_secs(1);
/// Well inside the term, so a server that cannot renew has left before another joins.
const RENEW_WITHIN: Pause = Pause::from_secs(6);

pub struct Lease<'a> {
    site: &'a Site,
    holder: Uuid,
}

impl<'a> Lease<'a> {
    pub fn new(site: &'a Site) -> Self {
        Self { site, holder: Uuid::new_v4() }
    }

    pub async fn won(&self) {
        while !self.claim().await {
            sleep(RENEW_EVERY).await;
        }
    }

    pub async fn lost(&self) {
        while self.claim().await {
            sleep(RENEW_EVERY).await;
        }
    }

    async fn claim(&self) -> bool {
        let now = self.site.clock.now();
        let claim = sqlx::query!(
            "update twitch_bot set holder = $1, held_until = $3
             where holder = $1 or holder is null or held_until <= $2",
            self.holder,
            now,
            now + TERM,
        );
        let claimed = timeout(RENEW_WITHIN, claim.execute(&self.site.db)).await;
        matches!(claimed, Ok(Ok(done)) if done.rows_affected() == 1)
    }
}
