//! Private replies, within Twitch's limits on whispers.

use std::collections::HashMap;

use time::{Duration, OffsetDateTime};

use super::bot::Bot;
use super::outbox::one_line;

const SCOPE: &str = "user:manage:whispers";
const RECIPIENTS_A_DAY: usize = 40;
const GAP: Duration = Duration::SECOND;
/// After a refusal of the bot itself, such as one with no verified phone.
const PAUSE: Duration = Duration::MINUTE;

#[derive(Default)]
pub struct Whispers {
    /// When each was last whispered to.
    recipients: HashMap<String, OffsetDateTime>,
    quiet_until: Option<OffsetDateTime>,
}

impl Whispers {
    /// Whether Twitch took it. It may still drop it without a word.
    pub async fn send(&mut self, bot: &Bot<'_>, to: &str, text: &str) -> bool {
        let now = bot.site.clock.now();
        let Ok(identity) = bot.helix.auth.identity().await else { return false };
        if !identity.may(SCOPE) || !self.admit(to, now) {
            return false;
        }
        let sent = bot.helix.whisper(&identity, to, &one_line(text)).await;
        if let Err(error) = &sent {
            tracing::warn!("cannot whisper: {error:#}");
            self.quiet_until = Some(now + PAUSE);
        }
        sent.unwrap_or(false)
    }

    fn admit(&mut self, to: &str, now: OffsetDateTime) -> bool {
        self.recipients.retain(|_, at| now - *at < Duration::DAY);
        let has_room = self.recipients.len() < RECIPIENTS_A_DAY || self.recipients.contains_key(to);
        if !has_room || self.quiet_until.is_some_and(|until| now < until) {
            return false;
        }
        self.recipients.insert(to.to_owned(), now);
        self.quiet_until = Some(now + GAP);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forty_people_a_day_and_one_whisper_a_second() {
        let mut whispers = Whispers::default();
        let mut admit = |to: i64, second| {
            whispers.admit(&to.to_string(), OffsetDateTime::UNIX_EPOCH + Duration::seconds(second))
        };
        assert_eq!((0..50).filter(|&nth| admit(nth, nth)).count(), 40);
        assert_eq!(
            [admit(0, 60), admit(1, 60), admit(99, 61), admit(99, 90_000)],
            [true, false, false, true]
        );
    }
}
