//! Feats that a player's profile remembers.

use super::tuning::ROUND;
use super::{Event, Good, Village};
use crate::rules::game::Achievement;

pub struct Award {
    pub achievement: Achievement,
    /// Asked of each event, with the state that its action led to.
    pub is_earned: fn(&Event, &Village) -> bool,
}

const fn award(
    slug: &'static str,
    name: &'static str,
    icon: &'static str,
    text: &'static str,
    is_earned: fn(&Event, &Village) -> bool,
) -> Award {
    Award { achievement: Achievement { slug, name, icon, text }, is_earned }
}

#[rustfmt::skip]
pub static AWARDS: [Award; 7] = [
    award("village-neighbour", "Good Neighbour", "present",
        "Make a delivery.",
        |event, _| matches!(event, Event::Delivered { number: 1, .. })),
    award("village-wrong-door", "Sorry to Trouble You", "wooden-door",
        "Knock at the wrong door.",
        |event, _| matches!(event, Event::WrongDoor { .. })),
    award("village-beeline", "Beeline", "compass",
        "Walk an errand of 80 steps or more by the shortest way.",
        |event, _| matches!(event, Event::Delivered { steps: steps @ 80.., shortest, .. } if steps == shortest)),
    award("village-explorer", "Beating the Bounds", "treasure-map",
        "Set foot on every map of a village that has several.",
        |event, _| matches!(event, Event::Explored)),
    award("village-round", "A Day’s Round", "knapsack",
        "Make 20 deliveries in one village.",
        |event, _| matches!(event, Event::Delivered { number: ROUND, .. })),
    award("village-sure-foot", "Sure of Foot", "boot-prints",
        "Score 9,500 or more in the Village.",
        |event, _| matches!(event, Event::Scored { score: 9500.. })),
    award("village-pedlar", "Pedlar", "basket",
        "Deliver every kind of good in one village.",
        |event, village| matches!(event, Event::Delivered { .. }) && village.goods.len() == Good::ALL.len()),
];
