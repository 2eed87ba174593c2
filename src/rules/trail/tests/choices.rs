//! The start, and the table of choices row by row.

use std::collections::BTreeSet;

use super::*;

/// The second is sick.
fn worn(trail: Trail) -> Trail {
    let mut trail = with_health(trail, [50, 50, 97, 100, 20]);
    trail.party[1].sick = true;
    trail
}

fn on_the_trail_and_at_a_fort() -> [Trail; 2] {
    [worn(fresh()), worn(at_checkpoint(FORT, &seed(0)))]
}

#[test]
fn five_set_out_with_100_health_100_food_and_3_medicine() {
    let now = fresh().snapshot();
    assert_eq!((now.health, now.day, now.travelled), ([100; 5], 0, 0));
    assert_eq!(now.stores, Stores { food: 100, medicine: 3, pelts: 0 });
}

#[test]
fn blanks_get_unused_names_and_namesakes_are_told_apart() {
    let names = ["Wren", "", "Zoë", "Zoë"].map(String::from).to_vec();
    for number in 0..50 {
        let setup = Setup { names: names.clone(), ..setup() };
        let (trail, _) = Trail::start(&setup, world(&seed(number))).unwrap();
        let called: Vec<_> = (0..5).map(|who| trail.called(who)).collect();
        assert_eq!([&called[0], &called[2], &called[3]], ["Wren", "Zoë (3)", "Zoë (4)"]);
        assert!([1, 4].iter().all(|who| !called[*who].is_empty() && !called[*who].contains('(')));
    }
}

#[test]
fn continuing_costs_5_food_and_3_health_or_4_if_sick_and_gains_a_day() {
    for before in on_the_trail_and_at_a_fort() {
        let now = quietly(&before, &Action::Continue {}).0.snapshot();
        assert_eq!((now.stores.food, now.health), (95, [47, 46, 94, 97, 17]));
        assert_eq!((now.day, now.travelled), (1, before.travelled + 1));
    }
}

#[test]
fn resting_costs_5_food_and_heals_5_up_to_100() {
    let river = worn(at_checkpoint(RIVER, &seed(0)));
    for before in on_the_trail_and_at_a_fort().into_iter().chain([river]) {
        let now = quietly(&before, &Action::Rest {}).0.snapshot();
        assert_eq!((now.stores.food, now.health), (95, [55, 55, 100, 100, 25]));
        assert_eq!((now.day, now.travelled), (1, before.travelled));
    }
}

#[test]
fn hunting_catches_10_to_60_eats_2_and_tires_like_travel() {
    let (before, mut catches) = (worn(fresh()), BTreeSet::new());
    for number in 0..1000 {
        let (_, events) = after(&before, &Action::Hunt {}, number);
        let Event { fact: Fact::Caught { food, .. }, after: now, .. } = events[1] else { panic!() };
        assert_eq!((now.stores.food, now.health), (100 + food - 2, [47, 46, 94, 97, 17]));
        assert_eq!((now.day, now.travelled, now.stores.pelts), (1, 0, u32::from(food >= 30)));
        catches.insert(food);
    }
    assert_eq!(catches, (10..=60).collect());
    for checkpoint in [FORT, RIVER] {
        let trail = at_checkpoint(checkpoint, &seed(0));
        assert_eq!(refusal(&trail, &Action::Hunt {}), "No game near a checkpoint.");
    }
}

#[test]
fn trading_needs_a_checkpoint_and_takes_no_day() {
    let buy =
        Action::Trade { give: party::Good::Food, get: party::Good::Medicine, amount: 1.into() };
    assert_eq!(refusal(&fresh(), &buy), "You can trade only at a fort or a river.");
    for checkpoint in [FORT, RIVER] {
        let now = after(&at_checkpoint(checkpoint, &seed(0)), &buy, 0).0.snapshot();
        assert_eq!((now.day, now.travelled, now.health), (0, checkpoint, [100; 5]));
        assert_eq!(now.stores.medicine, 4);
    }
}

#[test]
fn medicine_cures_one_chosen_sick_traveller_and_takes_no_day() {
    let cure = |traveller| Action::UseMedicine { traveller };
    for mut before in on_the_trail_and_at_a_fort() {
        before.party[4].sick = true;
        let now = after(&before, &cure(4), 0).0.snapshot();
        assert_eq!((now.sick, now.stores.medicine), ([false, true, false, false, false], 2));
        assert_eq!((now.day, now.stores.food, now.health), (0, 100, before.snapshot().health));
        assert!(refusal(&before, &cure(0)).ends_with("is not sick."));
        assert_eq!(refusal(&before, &cure(5)), "traveller must be from 0 to 4.");
        before.stores.medicine = 0;
        assert_eq!(refusal(&before, &cure(1)), "Needs 1 medicine, and you have 0.");
    }
}

#[test]
fn with_no_food_rest_heals_nothing_and_the_daily_loss_triples() {
    let mut before = worn(fresh());
    before.stores.food = 0;
    let health = |action| quietly(&before, &action).0.snapshot().health;
    assert_eq!(health(Action::Rest {}), [50, 50, 97, 100, 20]);
    assert_eq!(health(Action::Continue {}), [41, 38, 88, 91, 11]);
    assert_eq!(health(Action::Hunt {}), [41, 38, 88, 91, 11]);
}
