//! Death, arrival, winter and the score.

use super::*;

fn one_day_short(day: u32, health: [u32; PARTY_SIZE]) -> Trail {
    with_health(Trail { day, travelled: 99, ..fresh() }, health)
}

fn last_step(day: u32, health: [u32; PARTY_SIZE]) -> Trail {
    quietly(&one_day_short(day, health), &Action::Continue {}).0
}

#[test]
fn a_traveller_dies_at_0_health_gets_a_grave_and_stays_dead() {
    let (trail, _) = quietly(&with_health(fresh(), [3, 4, 50, 50, 50]), &Action::Continue {});
    let grave = party::Grave { day: 1, at: 1, fate: "died of exhaustion".into() };
    assert_eq!((&trail.party[0].grave, &trail.party[1].grave), (&Some(grave), &None));
    assert_eq!(quietly(&trail, &Action::Rest {}).0.snapshot().health, [0, 6, 52, 52, 52]);
}

#[test]
fn one_survivor_wins_and_none_loses_even_on_the_last_day() {
    assert_eq!(last_step(150, [3, 3, 3, 3, 4]).ending, Some(Ending::Arrived));
    let lost = last_step(150, [3; 5]);
    assert_eq!((lost.ending, lost.travelled), (Some(Ending::Perished), 100));
    assert_eq!(refusal(&lost, &Action::Rest {}), "This journey is over.");
}

#[test]
fn day_245_is_the_last_on_which_to_arrive() {
    assert_eq!(last_step(244, [50; 5]).ending, Some(Ending::Arrived));
    let rested = |day| quietly(&one_day_short(day, [50; 5]), &Action::Rest {}).0.ending;
    assert_eq!([rested(243), rested(244)], [None, Some(Ending::SnowedIn)]);
}

#[test]
fn the_score_puts_survivors_first_and_then_speed() {
    let best_first = [
        last_step(200, [50; 5]),
        last_step(244, [50; 5]),
        last_step(90, [50, 50, 50, 50, 1]),
        last_step(244, [50, 1, 1, 1, 1]),
        last_step(90, [1; 5]),
    ];
    assert_eq!(best_first.map(|trail| trail.score().unwrap()), [5220, 5000, 4770, 1000, 100]);
}
