//! The daily roll, and dilemmas.

use std::collections::BTreeMap;

use super::*;

#[test]
fn events_come_at_their_rates_and_befall_the_living_alike() {
    const DAYS: u64 = 10_000;
    let (mut seen, mut victims) = (BTreeMap::new(), [0; PARTY_SIZE]);
    let (trail, _) = quietly(&with_health(fresh(), [90, 90, 1, 90, 90]), &Action::Continue {});
    let trail = Trail { travelled: 6, ..trail };
    for event in (0..DAYS).flat_map(|number| after(&trail, &Action::Continue {}, number).1) {
        let (what, who) = match event.fact {
            Fact::Befell { what, who } => (what, who),
            Fact::Faced { dilemma, who } => (dilemma.slug().to_owned(), who),
            _ => continue,
        };
        assert!(!event.entry.unwrap().contains('{'));
        *seen.entry(what).or_insert(0) += 1;
        victims[who] += 1;
    }
    let rates = [
        ("sickness", 10),
        ("broken_leg", 4),
        ("lost_food", 4),
        ("snakebite", 3),
        ("spring", 3),
        ("medicine", 3),
        ("berries", 3),
    ];
    for (what, percent) in rates {
        assert_rate(what, seen[what], DAYS, percent);
    }
    assert_eq!(seen.len(), 26, "every event is met");
    let befallen: usize = victims.iter().sum();
    for (who, percent) in [25, 25, 0, 25, 25].into_iter().enumerate() {
        assert_rate("a victim", victims[who], befallen as u64, percent);
    }
}

fn facing(dilemma: Dilemma) -> Trail {
    Trail { fork: Some(Fork { dilemma, who: 1 }), ..fresh() }
}

#[test]
fn a_dilemma_must_be_answered_and_even_an_empty_wagon_can() {
    for dilemma in Dilemma::ALL {
        let trail = Trail { stores: Stores { food: 0, medicine: 0, pelts: 0 }, ..facing(dilemma) };
        assert_eq!(refusal(&trail, &Action::Continue {}), "There is a choice to make first.");
        assert!(
            refusal(&trail, &Action::Choose { option: 3 }).starts_with("option must be from 0")
        );
        assert_eq!(after(&trail, &trail.legal_actions()[0], 0).0.fork, None);
    }
    assert_eq!(refusal(&fresh(), &Action::Choose { option: 0 }), "There is no choice to make.");
}

#[test]
fn an_answer_costs_and_risks_what_it_says() {
    let (trail, stake) = (facing(Dilemma::Pedlar), Action::Choose { option: 0 });
    assert_eq!(trail.caption(&stake).detail, "−25 food · 50%: +60 food · 50%: nothing happens");
    let food: Vec<_> =
        (0..1000).map(|number| after(&trail, &stake, number).0.stores.food).collect();
    assert!(food.iter().all(|food| [75, 135].contains(food)));
    assert_rate("winning", food.iter().filter(|food| **food == 135).count(), 1000, 50);
}
