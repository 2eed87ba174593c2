//! What the Duel awards.

use super::{Deed, Event, Team};
use crate::rules::game::Achievement;

const CHAMPION_WINS: u32 = 9;

/// Each with its test, which reads the events of one step.
type Award = (Achievement, fn(&[Event]) -> bool);

pub(super) const AWARDS: [Award; 7] = [
    (
        Achievement::new(
            "duel-first-round",
            "First Round",
            "beer-stein",
            "Win a fight in the Duel.",
        ),
        |step| won(step, |_, _| true),
    ),
    (
        Achievement::new(
            "duel-twenty",
            "Natural Twenty",
            "clover",
            "Fell a foe with a lucky strike.",
        ),
        |step| killing_blows(step).any(|deed| deed.lucky),
    ),
    (
        Achievement::new("duel-riposte", "Last Word", "sword-clash", "Fell a foe with a riposte."),
        |step| killing_blows(step).any(|deed| deed.riposte),
    ),
    (
        Achievement::new(
            "duel-dregs",
            "Down to the Dregs",
            "heart-drop",
            "Win a duel with 1 HP left.",
        ),
        |step| won(step, |_, hp| hp.iter().sum::<u32>() == 1),
    ),
    (
        Achievement::new(
            "duel-double",
            "Make It a Double",
            "rolling-dices",
            "Fell two foes in one round.",
        ),
        |step| killing_blows(step).count() == 2,
    ),
    (
        Achievement::new(
            "duel-carried",
            "Carried Home",
            "two-shadows",
            "Win a party fight with a hero down.",
        ),
        |step| won(step, |_, hp| hp.contains(&0)),
    ),
    (
        Achievement::new(
            "duel-champion",
            "House Champion",
            "laurel-crown",
            "Win 9 duels in one night.",
        ),
        |step| won(step, |wins, _| wins >= CHAMPION_WINS),
    ),
];

fn won(step: &[Event], test: fn(u32, &[u32]) -> bool) -> bool {
    step.iter().any(|event| matches!(event, Event::Won { wins, hp } if test(*wins, hp)))
}

fn killing_blows(step: &[Event]) -> impl Iterator<Item = &Deed> {
    step.iter().filter_map(|event| match event {
        Event::Acted(deed) if deed.on.team == Team::Foe && deed.hp == 0 => Some(deed),
        _ => None,
    })
}
