//! Whole journeys, played by bots.

use super::*;
use crate::rules::bots::{self, Bot, Random};
use crate::rules::trail::bots::{Careful, Headlong};

const JOURNEYS: usize = 1000;

/// How each ended, and its number of actions.
fn journeys(bot: &mut dyn Bot<Trail>) -> Vec<(Trail, u32)> {
    let journey = |number| {
        let mut clicks = 0;
        let count = |action: Option<&Action>, _: &[Event]| clicks += u32::from(action.is_some());
        let trail = bots::play(bot, &setup(), world(&seed(number)), 1000, count).unwrap();
        assert!(trail.is_over(), "journey {number} is stuck");
        (trail, clicks)
    };
    (0..JOURNEYS as u64).map(journey).collect()
}

fn count(journeys: &[(Trail, u32)], ending: Ending) -> usize {
    journeys.iter().filter(|(trail, _)| trail.ending == Some(ending)).count()
}

fn spread(values: impl Iterator<Item = u32>) -> [u32; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

#[test]
fn a_careful_bot_mostly_arrives_and_in_under_100_clicks() {
    let journeys = journeys(&mut Careful);
    let endings = Ending::ALL.map(|ending| (ending, count(&journeys, ending)));
    let arrivals = || {
        journeys
            .iter()
            .map(|(trail, _)| trail)
            .filter(|trail| trail.ending == Some(Ending::Arrived))
    };
    let clicks = spread(journeys.iter().map(|(_, clicks)| *clicks));
    let whole = arrivals().filter(|trail| trail.living().len() == PARTY_SIZE).count();
    println!("careful: {endings:?}, {whole} with all five");
    println!(
        "least, median, most: clicks {clicks:?}, days {:?}",
        spread(arrivals().map(|trail| trail.day))
    );
    assert!((600..=900).contains(&arrivals().count()));
    assert!(clicks[2] < 100);
}

#[test]
fn a_bot_that_only_continues_hardly_ever_arrives() {
    let arrivals = count(&journeys(&mut Headlong), Ending::Arrived);
    println!("headlong: {arrivals} arrived");
    assert!(arrivals < JOURNEYS / 20);
}

#[test]
fn random_play_always_ends_and_a_twin_restored_after_every_action_agrees() {
    for number in 0..60 {
        let (seed, mut bot) = (seed(number), Random(seed(number).dice(99, 0)));
        let (mut trail, _) = Trail::start(&setup(), world(&seed)).unwrap();
        let mut saved = serde_json::to_string(&trail).unwrap();
        while let Some(action) =
            bot.choose(&trail, crate::rules::game::ReadContext { codex: &CODEX, ruleset: &() })
        {
            let mut twin: Trail = serde_json::from_str(&saved).unwrap();
            let sent = serde_json::from_value(serde_json::to_value(&action).unwrap()).unwrap();
            let events = trail.apply(&action, world(&seed)).unwrap();
            assert_eq!((twin.apply(&sent, world(&seed)).unwrap(), &twin), (events, &trail));
            saved = serde_json::to_string(&twin).unwrap();
        }
        assert!(trail.is_over(), "journey {number} is stuck");
    }
}

#[test]
fn careful_journeys_earn_every_achievement_and_pass_no_checkpoint_by() {
    let mut earned = Vec::new();
    for number in 0..300 {
        let mut all = Vec::new();
        let keep = |_: Option<&Action>, events: &[Event]| all.extend_from_slice(events);
        let trail = bots::play(&mut Careful, &setup(), world(&seed(number)), 1000, keep).unwrap();
        let reached = all.iter().filter(|event| matches!(event.fact, Fact::Reached { .. }));
        assert!(trail.ending != Some(Ending::Arrived) || reached.count() == 8);
        earned.extend(trail.unlocks(&all));
    }
    for achievement in Trail::achievements() {
        assert!(earned.contains(&Unlock::Achieved(achievement.slug)), "{}", achievement.slug);
    }
    assert_eq!(fresh().unlocks(&[]), []);
}
