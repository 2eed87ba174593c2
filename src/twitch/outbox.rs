//! What the bot has to say, merged into as few messages as Twitch allows it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const MAX_CHARACTERS: usize = 490;
/// A little under 20 messages in 30 s, and under 100.
const GAP: Duration = Duration::from_millis(1650);
const TRUSTED_GAP: Duration = Duration::from_millis(330);
const PAUSE_WHEN_RATE_LIMITED: Duration = Duration::from_secs(30);
/// By then a reply is no use, and others are waiting.
const STALE_AFTER: Duration = Duration::from_secs(45);
const MAX_WAITING: usize = 200;
const BETWEEN: &str = " | ";
/// Twitch refuses a repeat of the last message, but not with this invisible ending.
const DIFFERENCE: &str = " \u{34f}";

#[derive(Default)]
pub struct Outbox {
    waiting: VecDeque<Part>,
    last_message: String,
    /// Kept across reconnections, as the limits are the account's.
    quiet_until: Option<Instant>,
    pub is_trusted: bool,
    pub slow_mode: Duration,
}

/// It starts with `@` or a sign of ours, so no player's text can be read as a command.
struct Part {
    text: String,
    is_urgent: bool,
    since: Instant,
}

impl Outbox {
    pub fn reply(&mut self, login: &str, text: &str, now: Instant) {
        self.add(&format!("@{login} {text}"), false, now);
    }

    /// An urgent one, such as an attack, goes ahead of the rest.
    pub fn announce(&mut self, text: &str, is_urgent: bool, now: Instant) {
        self.add(&format!("{} {text}", if is_urgent { '⚔' } else { '◆' }), is_urgent, now);
    }

    pub fn back_off(&mut self, now: Instant) {
        self.quiet_until = Some(now + PAUSE_WHEN_RATE_LIMITED);
    }

    /// The message to send now, if there is one and the limits allow.
    pub fn take(&mut self, now: Instant) -> Option<String> {
        if self.quiet_until.is_some_and(|until| now < until) {
            return None;
        }
        self.waiting.retain(|part| now - part.since < STALE_AFTER);
        let mut message = self.waiting.pop_front()?.text;
        let length = |text: &str| text.chars().count();
        while let Some(part) = self.waiting.pop_front_if(|part| {
            length(&message) + BETWEEN.len() + length(&part.text) <= MAX_CHARACTERS
        }) {
            message = message + BETWEEN + &part.text;
        }
        if message == self.last_message {
            message += DIFFERENCE;
        }
        self.last_message.clone_from(&message);
        self.quiet_until =
            Some(now + if self.is_trusted { TRUSTED_GAP } else { GAP + self.slow_mode });
        Some(message)
    }

    fn add(&mut self, text: &str, is_urgent: bool, since: Instant) {
        let urgent = self.waiting.partition_point(|part| part.is_urgent);
        let place = if is_urgent { urgent } else { self.waiting.len() };
        self.waiting.insert(place, Part { text: one_line(text), is_urgent, since });
        self.waiting.truncate(MAX_WAITING);
    }
}

/// Short enough for one message, with nothing that could end a line.
pub fn one_line(text: &str) -> String {
    let words =
        text.split(|c: char| c.is_control() || c.is_whitespace()).filter(|word| !word.is_empty());
    let line = words.collect::<Vec<_>>().join(" ");
    if line.chars().count() <= MAX_CHARACTERS {
        return line;
    }
    line.chars().take(MAX_CHARACTERS - 1).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;

    #[test]
    fn replies_merge_behind_what_is_urgent() {
        let (mut outbox, now) = (Outbox::default(), Instant::now());
        outbox.reply("ada", "You walk.", now);
        outbox.announce("Cy is crowned.", false, now);
        outbox.announce("Bea attacks Ada!", true, now);
        assert_eq!(
            outbox.take(now).unwrap(),
            "⚔ Bea attacks Ada! | @ada You walk. | ◆ Cy is crowned."
        );
        outbox.reply("ada", "Too late.", now);
        assert_eq!(outbox.take(now + STALE_AFTER), None);
    }

    #[test]
    fn a_flood_keeps_within_the_limits() {
        for (is_trusted, slow, most) in [(false, 0, 20), (true, 10, 100), (false, 10, 3)] {
            let slow_mode = Duration::from_secs(slow);
            let (mut outbox, start) =
                (Outbox { is_trusted, slow_mode, ..Outbox::default() }, Instant::now());
            let mut sent = Vec::new();
            for now in (0..1800).map(|tick| start + tick * Duration::from_millis(50)) {
                outbox.reply("ada", &"é".repeat(200), now);
                sent.extend(outbox.take(now).map(|message| (now, message)));
            }
            assert!(sent.len() > 2 * most && outbox.waiting.len() <= MAX_WAITING);
            assert!(
                sent.windows(most + 1).all(|run| run[most].0 - run[0].0 > Duration::from_secs(30))
            );
            assert!(
                sent.windows(2)
                    .all(|pair| pair[0].1 != pair[1].1 && pair[1].1.chars().count() <= 500)
            );
        }
    }

    #[test]
    fn no_text_becomes_a_command_or_a_second_line() {
        let text = r"[/.!\r\n\x00\x01\u{85}\u{2028} a-c]{0,12}.{0,600}";
        let outcome =
            TestRunner::deterministic().run(&(text, any::<bool>()), |(text, is_reply)| {
                let (mut outbox, now) = (Outbox::default(), Instant::now());
                if is_reply {
                    outbox.reply(&text, &text, now);
                } else {
                    outbox.announce(&text, false, now);
                }
                let message = outbox.take(now).unwrap();
                prop_assert!(message.starts_with(['@', '◆']) && message.chars().count() <= 500);
                let breaks_line = message.contains(|c: char| c.is_control() || c == '\u{2028}');
                prop_assert!(!breaks_line);
                Ok(())
            });
        outcome.unwrap();
    }
}
