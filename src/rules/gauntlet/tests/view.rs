//! What the battle page is given.

use super::table::Table;
use crate::rules::gauntlet::Action::*;
use crate::rules::gauntlet::IntentKind;
use crate::rules::gauntlet::Side::{Enemy, Hero};

#[test]
fn every_button_is_shown_with_what_it_would_do() {
    let mut table = Table::duel();
    (table.run.fight.hero.hp, table.run.hero.supplies.mp) = (201, 5);
    let view = table.view();
    let buttons: Vec<_> =
        view.moves.iter().map(|it| (&*it.label, &*it.detail, it.enabled)).collect();
    assert_eq!(
        buttons,
        [
            ("Attack", "100 · 100% to hit", true),
            ("Guard", "Take 10, riposte", true),
            ("Ability", "None", false),
            ("Heal", "+120 · 3 of 5 MP", true),
            ("Fireball", "Needs 7 MP", false),
            ("Health potion", "Full HP · 1 left", true),
            ("Magic potion", "None left", false),
            ("Retreat", "Retry at 400 HP", true),
        ]
    );
    assert_eq!((view.hero.hp_percent, view.hero.meter_percent), (51, 100));
}

#[test]
fn the_turn_order_says_whether_the_intent_comes_before_the_next_turn() {
    let mut table = Table::duel_with(|run| run.hero.stats.speed = 75);
    assert_eq!(table.view().turn_order, [Hero, Enemy, Hero, Hero, Enemy, Hero]);
    assert!(table.view().intent.unwrap().imminent);

    table.play(Attack).intend(IntentKind::Heavy, 100);
    assert!(!table.view().intent.unwrap().imminent);
    assert_eq!((table.urgent(), &*table.detail(Guard)), (Attack, "No blow is coming"));
}

#[test]
fn the_lit_button_answers_the_greatest_danger_or_chance() {
    let mut table = Table::duel();
    assert_eq!(table.urgent(), Attack);
    assert_eq!(table.intend(IntentKind::Heavy, 100).urgent(), Guard);
    table.run.fight.hero.hp = 20;
    assert_eq!(table.urgent(), HealthPotion);
    table.run.wins = crate::rules::gauntlet::tuning::COACHED_WINS;
    assert_eq!(table.urgent(), Guard, "a veteran is told only the obvious");
    table.run.wins = 0;
    table.run.hero.supplies.health_potions = 0;
    assert_eq!(table.urgent(), Heal);
    table.run.fight.enemy.hp = 250;
    assert_eq!(table.urgent(), Fireball);
    table.run.hero.supplies.mp = 0;
    assert_eq!(table.urgent(), Retreat);
    table.run.fight.enemy.hp = 100;
    assert_eq!(table.urgent(), Attack);
}

#[test]
fn the_best_blow_of_the_run_is_remembered() {
    let mut table = Table::duel();
    assert_eq!(table.view().best_blow, None);
    let best = table.play(Fireball).play(Attack).view().best_blow.unwrap();
    assert_eq!((&*best.label, best.amount, &*best.enemy), ("Fireball", 250, "Granary Rat"));
}
