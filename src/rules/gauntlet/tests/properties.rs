//! Each thing that a fine weapon can do.

use super::test_run::{TestRun, assert_rate};
use crate::rules::battle::effects::behaviours::ARMOURED;
use crate::rules::battle::effects::enemy_moves::HEAVY;
use crate::rules::battle::effects::properties::*;
use crate::rules::battle::effects::statuses::GUARDING;
use crate::rules::battle::{self, BattleEvent, Side};
use crate::rules::gauntlet::Action::{Attack, Fireball, Guard, Heal};
use crate::rules::gauntlet::{Event, Gauntlet};

fn wielding(property: &'static battle::Effect) -> TestRun {
    TestRun::duel_with(|run| run.hero.weapon.properties = vec![property])
}

#[test]
fn bleed_lasts_two_turns_and_a_fireball_causes_none() {
    let mut game = wielding(&BLEED);
    assert_eq!([Attack, Guard, Guard].map(|action| game.play(action).hp().1), [885, 870, 870]);
    assert_eq!(wielding(&BLEED).play(Fireball).hp().1, 750);
}

#[test]
fn life_steal_heals_a_fifth_of_the_damage() {
    let mut game = wielding(&LIFE_STEAL);
    game.run.fight.hero.hp = 100;
    assert_eq!(game.play_unopposed(Attack).hp(), (120, 900));
}

#[test]
fn stun_sometimes_costs_the_enemy_its_move() {
    let stunned = |after: TestRun| {
        after.events.contains(&Event::Battle(BattleEvent::TurnLost { side: Side::Enemy }))
    };
    assert_rate(wielding(&STUN).outcomes(Attack, 2000).map(stunned), 15);
}

#[test]
fn keen_makes_lucky_strikes_common() {
    assert_rate(wielding(&KEEN).outcomes(Attack, 2000).map(|it| it.hp().1 == 800), 25);
}

#[test]
fn piercing_ignores_guards_and_armour() {
    let mut game = wielding(&PIERCING);
    game.run.give(Side::Enemy, &GUARDING, 0);
    game.run.give(Side::Enemy, &ARMOURED, 0);
    assert_eq!(game.play(Attack).hp().1, 900);
}

#[test]
fn true_aim_cannot_be_dodged() {
    let mut game = wielding(&TRUE_AIM);
    game.run.fight.enemy.stats.defence = 9999;
    assert!(game.outcomes(Attack, 100).all(|after| after.hp().1 <= 900));
}

#[test]
fn an_executioner_hits_the_wounded_harder() {
    let mut game = wielding(&EXECUTIONER);
    game.run.fight.enemy.hp = 600;
    assert_eq!([(); 2].map(|()| game.play_unopposed(Attack).hp().1), [500, 370]);
}

#[test]
fn vengeful_strengthens_a_riposte() {
    assert_eq!(wielding(&VENGEFUL).play(Guard).play(Attack).hp().1, 750);
}

#[test]
fn warding_strengthens_a_guard() {
    let mut game = wielding(&WARDING);
    assert_eq!(game.intend(&HEAVY, 100).detail(Guard), "Take 15, riposte");
    assert_eq!(game.play(Guard).hp().0, 385);
}

#[test]
fn kindling_cheapens_a_fireball() {
    let mut game = wielding(&KINDLING);
    assert_eq!(game.detail(Fireball), "250 · 4 of 10 MP");
    assert_eq!(game.play(Fireball).play(Fireball).detail(Fireball), "Needs 4 MP");
}

#[test]
fn mending_strengthens_a_heal() {
    let mut game = wielding(&MENDING);
    game.run.fight.hero.hp = 100;
    assert_eq!(game.play_unopposed(Heal).hp().0, 280);
}

#[test]
fn swift_takes_the_first_turn_from_a_faster_enemy() {
    let first = |properties| {
        let change = |run: &mut Gauntlet| {
            (run.hero.weapon.properties, run.enemy.stats.speed) = (properties, 100)
        };
        TestRun::duel_with(change).run.fight.meter.advance()
    };
    assert_eq!((first(vec![]), first(vec![&SWIFT])), (Side::Enemy, Side::Hero));
}
