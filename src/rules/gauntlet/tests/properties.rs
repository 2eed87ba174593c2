//! Each thing that a fine weapon can do.

use super::table::{Table, assert_rate};
use crate::rules::codex::{Behaviour, Property};
use crate::rules::gauntlet::Action::{Attack, Fireball, Guard, Heal};
use crate::rules::gauntlet::{Event, Gauntlet, IntentKind, Side};

fn wielding(property: Property) -> Table {
    Table::duel_with(|run| run.hero.weapon.properties = vec![property])
}

#[test]
fn bleed_lasts_two_turns_and_a_fireball_causes_none() {
    let mut table = wielding(Property::Bleed);
    assert_eq!([Attack, Guard, Guard].map(|action| table.play(action).hp().1), [885, 870, 870]);
    assert_eq!(wielding(Property::Bleed).play(Fireball).hp().1, 750);
}

#[test]
fn life_steal_heals_a_fifth_of_the_damage() {
    let mut table = wielding(Property::LifeSteal);
    table.run.fight.hero.hp = 100;
    assert_eq!(table.play_unopposed(Attack).hp(), (120, 900));
}

#[test]
fn stun_sometimes_costs_the_enemy_its_move() {
    let stunned = |after: Table| after.events.contains(&Event::TurnLost { side: Side::Enemy });
    assert_rate(wielding(Property::Stun).outcomes(Attack, 2000).map(stunned), 15);
}

#[test]
fn keen_makes_lucky_strikes_common() {
    assert_rate(wielding(Property::Keen).outcomes(Attack, 2000).map(|it| it.hp().1 == 800), 25);
}

#[test]
fn piercing_ignores_guards_and_armour() {
    let mut table = wielding(Property::Piercing);
    (table.run.fight.enemy.guarding, table.run.enemy.behaviour) = (true, Some(Behaviour::Armoured));
    assert_eq!(table.play(Attack).hp().1, 900);
}

#[test]
fn true_aim_cannot_be_dodged() {
    let mut table = wielding(Property::TrueAim);
    table.run.enemy.stats.defence = 9999;
    assert!(table.outcomes(Attack, 100).all(|after| after.hp().1 <= 900));
}

#[test]
fn an_executioner_hits_the_wounded_harder() {
    let mut table = wielding(Property::Executioner);
    table.run.fight.enemy.hp = 600;
    assert_eq!([(); 2].map(|()| table.play_unopposed(Attack).hp().1), [500, 370]);
}

#[test]
fn vengeful_strengthens_a_riposte() {
    assert_eq!(wielding(Property::Vengeful).play(Guard).play(Attack).hp().1, 750);
}

#[test]
fn warding_strengthens_a_guard() {
    let mut table = wielding(Property::Warding);
    assert_eq!(table.intend(IntentKind::Heavy, 100).detail(Guard), "Take 15, riposte");
    assert_eq!(table.play(Guard).hp().0, 385);
}

#[test]
fn kindling_cheapens_a_fireball() {
    let mut table = wielding(Property::Kindling);
    assert_eq!(table.detail(Fireball), "250 · 4 of 10 MP");
    assert_eq!(table.play(Fireball).play(Fireball).detail(Fireball), "Needs 4 MP");
}

#[test]
fn mending_strengthens_a_heal() {
    let mut table = wielding(Property::Mending);
    table.run.fight.hero.hp = 100;
    assert_eq!(table.play_unopposed(Heal).hp().0, 280);
}

#[test]
fn swift_takes_the_first_turn_from_a_faster_enemy() {
    let first = |properties| {
        let change = |run: &mut Gauntlet| {
            (run.hero.weapon.properties, run.enemy.stats.speed) = (properties, 100)
        };
        Table::duel_with(change).run.fight.meter.advance()
    };
    assert_eq!((first(vec![]), first(vec![Property::Swift])), (Side::Enemy, Side::Hero));
}
