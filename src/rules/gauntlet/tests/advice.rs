//! Forecasts, which play a copy of the battle and so know every effect.

use super::test_run::TestRun;
use crate::rules::battle::effects::abilities::{ENVENOM, PARRY};
use crate::rules::battle::effects::behaviours::{POISONER, THORNED};
use crate::rules::battle::effects::enemy_moves::HEAVY;
use crate::rules::battle::effects::properties::LIFE_STEAL;
use crate::rules::battle::{Luck, Side};
use crate::rules::game::Access;
use crate::rules::gauntlet::Action::{self, Ability, Attack, Guard};

fn survives(game: &TestRun, action: Action, luck: Luck) -> bool {
    action.is_survived(&game.battle(), luck)
}

#[test]
fn a_parried_blow_brings_no_poison() {
    let mut game = TestRun::duel_with(|run| {
        (run.hero.ability, run.enemy.behaviour) = (Some(&PARRY), Some(&POISONER));
    });
    game.run.fight.hero.hp = 5;
    assert_eq!(game.intend(&HEAVY, 100).urgent(), Ability);
    assert_eq!(game.play(Ability).hp().0, 5);
}

#[test]
fn life_steal_counts_only_if_the_blow_cannot_miss() {
    let mut game = TestRun::duel();
    game.run.fight.hero.hp = 30;
    assert!(!survives(&game, Attack, Luck::Ordinary));
    game.run.give(Side::Hero, &LIFE_STEAL, 0);
    assert!(survives(&game, Attack, Luck::Ordinary) && !survives(&game, Attack, Luck::Bad));
    game.run.fight.enemy.stats.defence = 100;
    assert!(!survives(&game, Attack, Luck::Ordinary));
}

#[test]
fn thorns_count_even_if_the_blow_may_miss() {
    let mut game = TestRun::duel_with(|run| run.enemy.stats.defence = 100);
    game.run.fight.hero.hp = 45;
    assert!(survives(&game, Attack, Luck::Ordinary));
    game.run.give(Side::Enemy, &THORNED, 0);
    assert!(!survives(&game, Attack, Luck::Ordinary));
}

#[test]
fn no_blow_comes_from_an_enemy_that_venom_will_kill_first() {
    let mut game = TestRun::duel_with(|run| run.hero.ability = Some(&ENVENOM));
    game.play(Ability).intend(&HEAVY, 100).run.fight.enemy.hp = 51;
    assert_eq!(game.detail(Guard), "Take 25, riposte");
    game.run.fight.enemy.hp = 50;
    assert_eq!(game.detail(Guard), "No blow is coming");
}

#[test]
fn a_move_that_is_survived_with_bad_luck_never_kills_before_a_second_blow() {
    let mut checked = 0;
    for seed in 0..12 {
        let mut game = TestRun::seeded(Access::Premium, seed);
        let mut dice = game.seed.dice(u64::MAX, 0);
        while game.wander(&mut dice) {
            let is_at_risk = game.hp().0 * 2 < game.run.fight.hero.stats.hp;
            if is_at_risk && game.battle().outlook().enemy_turns == 1 {
                for action in game.actions().into_iter().filter(|&it| it != Action::Retreat) {
                    if survives(&game, action, Luck::Bad) {
                        assert!(game.outcomes(action, 3).all(|after| after.hp().0 > 0));
                        checked += 1;
                    }
                }
            }
        }
    }
    assert!(checked > 200, "{checked}");
}
