//! What the Trail can award.

use super::Trail;
use super::event::{Ending, Event, Fact};
use super::tuning::{CATCH, LENGTH, PARTY_SIZE, WINTER};
use crate::rules::game::{Achievement, Unlock};

type Test = fn(&Trail, &[Event]) -> bool;

#[rustfmt::skip]
const AWARDS: [(Achievement, Test); 7] = [
    (Achievement::new("trail-halfway", "No turning back", "direction-signs", "Bring a wagon halfway along the Trail."),
        |trail, _| trail.travelled >= LENGTH / 2),
    (Achievement::new("trail-feast", "Meat for a month", "deer", "Make the largest catch that a hunt can bring."),
        |_, events| events.iter().any(is_largest_catch)),
    (Achievement::new("trail-arrived", "Hearthvale", "village", "Reach the end of the Trail."),
        |trail, _| has_arrived(trail)),
    (Achievement::new("trail-all-five", "Five for supper", "three-friends", "Arrive with everyone alive."),
        |trail, _| has_arrived(trail) && trail.living().len() == PARTY_SIZE),
    (Achievement::new("trail-swift", "Making good time", "falling-leaf", "Arrive in under 210 days."),
        |trail, _| has_arrived(trail) && trail.day < 210),
    (Achievement::new("trail-no-ferry", "Wet boots", "river", "Arrive without paying a ferryman."),
        |trail, _| has_arrived(trail) && trail.ferries == 0),
    (Achievement::new("trail-last-days", "Snow at our heels", "snowflake-2", "Arrive with five days or fewer to spare."),
        |trail, _| has_arrived(trail) && trail.day + 5 >= WINTER),
];

fn has_arrived(trail: &Trail) -> bool {
    trail.ending == Some(Ending::Arrived)
}

fn is_largest_catch(event: &Event) -> bool {
    matches!(event.fact, Fact::Caught { food, .. } if u64::from(food) == *CATCH.end())
}

pub fn all() -> Vec<Achievement> {
    AWARDS.iter().map(|(achievement, _)| *achievement).collect()
}

pub fn earned(trail: &Trail, events: &[Event]) -> Vec<Unlock> {
    let earned = AWARDS.iter().filter(|(_, is_earned)| is_earned(trail, events));
    earned.map(|(achievement, _)| Unlock::Achieved(achievement.slug)).collect()
}
