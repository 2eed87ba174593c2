use rayon::prelude::*;

use super::*;

/// Run with `--nocapture` for the figures in docs/village.md.
#[test]
fn the_first_listed_action_finishes_a_round() {
    let finish = |number| {
        let mut stroll = Stroll::new(number, [3, 3]);
        while stroll.village.score().is_none() {
            let first = stroll
                .village
                .actions(crate::rules::game::ReadContext { codex: &stroll.codex, ruleset: &() })
                .remove(0);
            stroll.apply(&first).unwrap();
            assert!(stroll.village.moves < 5000, "world {number} goes round in circles");
        }
        (stroll.village.points(), stroll.village.steps)
    };
    let rounds: Vec<_> = (0..4).into_par_iter().map(finish).collect();
    println!("scores and steps: {rounds:?}");
    assert!(rounds.iter().all(|(score, _)| (7000..10_000).contains(score)));
}

#[test]
fn exactly_the_listed_steps_are_legal_and_a_restored_twin_agrees() {
    for (number, size) in [(1, [1, 1]), (2, [1, 4]), (3, [3, 2])] {
        let (mut stroll, mut twin) = (Stroll::new(number, size), Stroll::new(number, size));
        let mut dice = stroll.seed.dice(99, 0);
        for _ in 0..400 {
            let listed = stroll
                .village
                .actions(crate::rules::game::ReadContext { codex: &stroll.codex, ruleset: &() });
            assert_eq!(listed.last(), Some(&Action::NewVillage {}));
            let any = Action::Step { direction: *dice.pick(&Direction::ALL).unwrap() };
            let action = if dice.chance(60) { &listed[0] } else { &any };
            let outcome = stroll.apply(action);
            assert_eq!(outcome.is_ok(), listed.contains(action));
            assert_eq!(twin.apply(action), outcome);
            twin.village =
                serde_json::from_str(&serde_json::to_string(&twin.village).unwrap()).unwrap();
            assert_eq!(twin.village, stroll.village);
        }
        assert!(stroll.village.delivered > 0);
    }
}
