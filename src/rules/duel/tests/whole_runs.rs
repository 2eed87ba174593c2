use std::collections::BTreeSet;

use super::table::{Table, setup};
use crate::rules::bots::{Bot, Random};
use crate::rules::dice::Seed;
use crate::rules::duel::bots::{Brawler, Tactician};
use crate::rules::duel::{Action, Duel};
use crate::rules::game::{Game, RunContext, Setup, Unlock};

const MAX_ACTIONS: usize = 3000;

/// Every variant with every class.
fn setups() -> Vec<Setup> {
    let classed = ["advanced", "party"].into_iter().flat_map(|variant| {
        Duel::classes(variant).into_iter().map(move |class| setup(variant, class.slug))
    });
    [setup("basic", "")].into_iter().chain(classed).collect()
}

/// Plays to the end. `step` makes each move.
fn score(
    bot: &mut dyn Bot<Duel>,
    mut table: Table,
    mut step: impl FnMut(&mut Table, Action),
) -> u64 {
    for _ in 0..MAX_ACTIONS {
        match bot.choose(
            &table.duel,
            crate::rules::game::ReadContext { codex: &table.codex, ruleset: &() },
        ) {
            Some(action) => step(&mut table, action),
            None => return table.duel.score().expect("a live run always has an action"),
        }
    }
    panic!("the run never ended: {:?}", table.duel);
}

#[test]
fn random_play_ends_and_a_twin_restored_after_every_action_keeps_step() {
    for setup in setups() {
        for seed in 0..8 {
            let table = Table::open(&setup, seed).unwrap();
            let mut saved = serde_json::to_string(&table.duel).unwrap();
            score(&mut Random(Seed::numbered(1, seed).dice(0, 0)), table, |table, action| {
                let mut twin: Duel = serde_json::from_str(&saved).unwrap();
                let posted = serde_json::from_value(serde_json::to_value(action).unwrap()).unwrap();
                let (events, codex) = (table.play(action), &table.codex);
                assert_eq!(
                    twin.apply(&posted, RunContext { seed: &table.seed, codex, ruleset: &() })
                        .unwrap(),
                    events
                );
                assert_eq!(twin, table.duel);
                let lit = twin
                    .view(crate::rules::game::ReadContext { codex, ruleset: &() })
                    .moves
                    .into_iter()
                    .filter(|offer| offer.enabled);
                assert_eq!(lit.map(|offer| offer.action).collect::<Vec<_>>(), table.actions());
                saved = serde_json::to_string(&twin).unwrap();
            });
        }
    }
}

/// With `--nocapture` it prints the figures in docs/duel.md.
#[test]
fn good_play_beats_only_attacking_and_earns_every_achievement() {
    const RUNS: u64 = 200;
    let mut earned = BTreeSet::new();
    for setup in setups() {
        let mut total = |bot: &mut dyn Bot<Duel>, shunned: Option<Action>| {
            let mut step = |table: &mut Table, action| {
                let is_shunned = Some(action) == shunned;
                let events = table.play(if is_shunned { table.actions()[0] } else { action });
                for mark in table.duel.unlocks(&events) {
                    let Unlock::Achieved(slug) = mark else { continue };
                    earned.insert(slug);
                }
            };
            let run = |seed| score(bot, Table::open(&setup, seed).unwrap(), &mut step);
            (0..RUNS).map(run).sum::<u64>() as f64 / RUNS as f64
        };
        let (plain, good) = (total(&mut Brawler, None), total(&mut Tactician, None));
        print!("{} {:?}: {plain:.1} attacking, {good:.1} playing well", setup.variant, setup.hero);
        assert!(good > plain * 1.1);
        if setup.variant == "advanced" {
            let unguarded = total(&mut Tactician, Some(Action::Block {}));
            print!(", {unguarded:.1} without blocking");
            assert!(good > unguarded * 1.05);
        }
        println!();
    }
    assert_eq!(earned, Duel::achievements().iter().map(|achievement| achievement.slug).collect());
}
