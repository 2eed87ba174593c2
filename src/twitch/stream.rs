//! Tells the Realm whether the stream is live. Chat does not say, so this asks.

use std::time::Duration as Pause;

use time::Duration;

use super::bot::Bot;

const ASK_EVERY: Duration = Duration::seconds(30);
/// With no answer for this long the stream counts as over, so that nobody dies unwatched.
const TRUST_FOR: Duration = Duration::minutes(5);
const TICK: Pause = Pause::from_millis(250);

pub async fn follow(bot: &Bot<'_>) {
    let mut answered_at = bot.site.clock.now();
    loop {
        let asked_at = bot.site.clock.now();
        let is_live = match bot.helix.is_live().await {
            Ok(is_live) => {
                answered_at = asked_at;
                Some(is_live)
            }
            Err(error) => {
                tracing::warn!("cannot tell whether the stream is live: {error:#}");
                (asked_at - answered_at >= TRUST_FOR).then_some(false)
            }
        };
        if let Some(is_live) = is_live {
            // A failure has been logged, and the next round tries again.
            bot.realm.set_stream_live(is_live).await.ok();
        }
        while bot.site.clock.now() - asked_at < ASK_EVERY {
            tokio::time::sleep(TICK).await;
        }
    }
}
