mod choices;
mod endings;
mod journeys;
mod luck;
mod orders;
mod rivers;
mod trading;

use std::sync::LazyLock;

use super::*;
use crate::rules::codex::Codex;
use crate::rules::dice::Seed;
use crate::rules::game::Access;

static CODEX: LazyLock<Codex> = LazyLock::new(Codex::shipped);

fn seed(number: u64) -> Seed {
    Seed::numbered(7, number)
}

fn world(seed: &Seed) -> RunContext<'_> {
    RunContext { seed, codex: &CODEX, ruleset: &() }
}

fn setup() -> Setup {
    Setup::new("standard", Access::Premium)
}

fn fresh() -> Trail {
    Trail::start(&setup(), world(&seed(0))).unwrap().0
}

/// A fresh party that has just reached the checkpoint `at` days along.
fn at_checkpoint(at: u32, seed: &Seed) -> Trail {
    let mut trail = fresh();
    let mut step = Step::new(&mut trail, seed);
    step.trail.travelled = at;
    step.settle();
    trail
}

const FORT: u32 = 5;
const RIVER: u32 = 16;

fn with_health(mut trail: Trail, health: [u32; PARTY_SIZE]) -> Trail {
    trail.party.iter_mut().zip(health).for_each(|(traveller, health)| traveller.health = health);
    trail
}

fn after(trail: &Trail, action: &Action, number: u64) -> (Trail, Vec<Event>) {
    let mut trail = trail.clone();
    let events = trail.apply(action, world(&seed(number))).unwrap();
    (trail, events)
}

/// With the first seed on which nothing befalls the party.
fn quietly(trail: &Trail, action: &Action) -> (Trail, Vec<Event>) {
    let is_luck = |event: &Event| {
        matches!(event.fact, Fact::Befell { .. } | Fact::Faced { .. } | Fact::Recovered { .. })
    };
    let mut tries = (0..100).map(|number| after(trail, action, number));
    tries.find(|(_, events)| !events.iter().any(is_luck)).unwrap()
}

/// Why it is refused, which must change nothing.
fn refusal(trail: &Trail, action: &Action) -> String {
    let mut tried = trail.clone();
    let refusal = tried.apply(action, world(&seed(0))).unwrap_err();
    assert_eq!(tried, *trail);
    assert!(!trail.legal_actions().contains(action));
    refusal.to_string()
}

/// Within four standard deviations of `percent` in a hundred.
#[track_caller]
fn assert_rate(what: &str, seen: usize, tries: u64, percent: u64) {
    let chance = percent as f64 / 100.0;
    let expected = chance * tries as f64;
    let allowed = 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!((seen as f64 - expected).abs() <= allowed, "{what}: {seen} of {tries}, not {percent}%");
}
