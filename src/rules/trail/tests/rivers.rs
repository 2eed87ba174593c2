//! Checkpoints, and crossing water.

use super::river::Crossing;
use super::route::{Landmark, STOPS};
use super::*;

#[test]
fn there_are_four_forts_and_four_rivers_and_the_first_is_on_day_5() {
    let count = |kind| STOPS.iter().filter(|stop| stop.kind == kind).count();
    assert_eq!((count(Landmark::Fort), count(Landmark::River)), (4, 4));
    let (trail, _) = quietly(&fresh(), &Action::PressOn {});
    assert_eq!((trail.day, trail.post.is_some()), (5, true));
}

#[test]
fn a_river_must_be_crossed_which_is_a_day_of_travel() {
    let river = at_checkpoint(RIVER, &seed(0));
    assert!(refusal(&river, &Action::Continue {}).starts_with("A river is in the way."));
    let ford = Action::Cross { by: Crossing::Ford };
    assert_eq!(refusal(&fresh(), &ford), "There is no river here.");
    let (over, _) = quietly(&river, &ford);
    assert_eq!((over.day, over.travelled, over.stores.food, over.weakest()), (1, 17, 95, 97));
    assert_eq!((over.water, over.post), (None, None));
}

#[test]
fn mishaps_come_as_often_as_is_shown() {
    const TRIES: u64 = 600;
    for (by, water) in Crossing::ALL.into_iter().flat_map(|by| Water::ALL.map(|water| (by, water)))
    {
        let river = Trail { water: Some(water), ..at_checkpoint(RIVER, &seed(0)) };
        let in_the_water = |number| {
            let events = after(&river, &Action::Cross { by }, number).1;
            events.into_iter().filter(|event| event.after.day == 0)
        };
        let facts: Vec<_> = (0..TRIES).flat_map(in_the_water).map(|event| event.fact).collect();
        let risks = by.risks(water);
        for (risk, percent) in
            [("cold", risks.cold), ("lost_stores", risks.lost_stores), ("sickness", risks.sickness)]
        {
            let is_it = |fact: &&Fact| matches!(fact, Fact::Befell { what, .. } if *what == risk);
            assert_rate(risk, facts.iter().filter(is_it).count(), TRIES, percent);
        }
        let drowned = facts
            .iter()
            .filter(|fact| matches!(fact, Fact::Died { fate, .. } if fate == "drowned"));
        assert_rate("drowning", drowned.count(), TRIES, risks.drowning);
    }
}

#[test]
fn the_ferry_takes_pelts_or_else_food_and_the_exact_fare_is_enough() {
    let ferry = Action::Cross { by: Crossing::Ferry };
    let with = |food, pelts| Trail {
        stores: Stores { food, medicine: 0, pelts },
        ..at_checkpoint(RIVER, &seed(0))
    };
    let left = |trail: Trail| after(&trail, &ferry, 0).1[0].after.stores;
    assert_eq!(left(with(50, 3)), Stores { food: 50, medicine: 0, pelts: 0 });
    assert_eq!(left(with(40, 2)), Stores { food: 0, medicine: 0, pelts: 2 });
    assert_eq!(refusal(&with(39, 2), &ferry), "The fare is 3 pelts or 40 food.");
}
