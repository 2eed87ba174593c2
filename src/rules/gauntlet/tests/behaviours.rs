//! Each way that an enemy fights.

use std::collections::BTreeSet;

use super::table::{Table, assert_rate};
use crate::rules::codex::Behaviour;
use crate::rules::gauntlet::Action::{Attack, Fireball, Guard, Heal, HealthPotion};
use crate::rules::gauntlet::{IntentKind, Phase, Side, Status};

fn against(behaviour: Behaviour) -> Table {
    Table::duel_with(|run| run.enemy.behaviour = Some(behaviour))
}

fn next_moves(table: &Table) -> Vec<IntentKind> {
    table.outcomes(Guard, 2000).map(|after| after.run.fight.intent.kind).collect()
}

#[test]
fn a_brute_swings_heavily_and_never_guards() {
    let moves = next_moves(&against(Behaviour::Brute));
    assert!(!moves.contains(&IntentKind::Guard));
    assert_rate(moves.iter().map(|&kind| kind == IntentKind::Heavy), 45);
}

#[test]
fn a_duellist_guards_often_and_counters_a_weapon_but_not_a_spell() {
    let mut table = against(Behaviour::Duellist);
    assert_rate(next_moves(&table).iter().map(|&kind| kind == IntentKind::Guard), 30);
    table.run.fight.enemy.guarding = true;
    assert_eq!(table.detail(Attack), "25 · 100% to hit · take 30");
    assert_eq!(table.clone().play_unopposed(Attack).hp(), (370, 975));
    assert_eq!(table.play_unopposed(Fireball).hp(), (400, 900));
}

#[test]
fn poison_lasts_three_turns_unless_guarded_or_cured() {
    assert_eq!(against(Behaviour::Poisoner).play(Guard).hp().0, 390);

    let mut table = against(Behaviour::Poisoner);
    assert_eq!(table.play(Attack).statuses(Side::Hero), [Status::Poisoned]);
    assert_eq!(table.clone().play_unopposed(Heal).hp().0, 400);
    assert_eq!([(); 3].map(|()| table.play_unopposed(Guard).hp().0), [340, 330, 330]);
}

#[test]
fn poison_can_kill() {
    let mut table = against(Behaviour::Poisoner);
    table.run.fight.hero.hp = 50;
    assert_eq!(table.urgent(), HealthPotion);
    let death = table.play(Attack).view().death.unwrap();
    assert_eq!(death.text, "Brannoc succumbs to the poison of Granary Rat.");
}

#[test]
fn a_healer_announces_one_mend_when_wounded() {
    let mut table = against(Behaviour::Healer);
    table.run.fight.enemy.hp = 200;
    assert_eq!(table.play(Attack).run.fight.intent.kind, IntentKind::Mend);
    assert_eq!(table.play(Guard).hp().1, 450);
    assert!(!next_moves(&table).contains(&IntentKind::Mend));
}

#[test]
fn a_berserker_keeps_its_promise_and_then_hits_harder() {
    let mut table = against(Behaviour::Berserker);
    table.run.fight.enemy.hp = 600;
    assert_eq!(table.play(Attack).hp(), (360, 500));
    assert_eq!(table.statuses(Side::Enemy), [Status::Enraged]);
    let blows = table.outcomes(Guard, 50).filter_map(|after| after.run.fight.intent.damage);
    assert_eq!(blows.collect::<BTreeSet<_>>(), [60, 150].into());
}

#[test]
fn a_leech_feeds_on_unguarded_blows() {
    let mut table = against(Behaviour::Leech);
    assert_eq!(table.play(Attack).hp(), (360, 920));
    assert_eq!(table.intend(IntentKind::Strike, 40).play(Guard).hp(), (350, 920));
}

#[test]
fn armour_blunts_only_plain_attacks() {
    assert_eq!(against(Behaviour::Armoured).play(Attack).hp().1, 925);
    assert_eq!(against(Behaviour::Armoured).play(Guard).play(Attack).hp().1, 800);
}

#[test]
fn a_hexer_steals_mp_with_unguarded_blows() {
    assert_eq!(against(Behaviour::Hexer).play(Attack).mp(), 9);
    assert_eq!(against(Behaviour::Hexer).play(Guard).mp(), 10);
}

#[test]
fn thorns_prick_on_every_weapon_hit_but_the_last() {
    let mut table = against(Behaviour::Thorned);
    assert_eq!(table.detail(Attack), "100 · 100% to hit · take 8");
    assert_eq!(table.play_unopposed(Attack).hp(), (392, 900));
    table.run.fight.enemy.hp = 100;
    assert_eq!(table.play(Attack).hp(), (392, 0));
}

#[test]
fn the_undying_rises_once() {
    let mut table = against(Behaviour::Undying);
    table.run.fight.enemy.hp = 1;
    assert_eq!(table.play_unopposed(Attack).hp().1, 200);
    assert_eq!(table.play(Fireball).run.phase(), Phase::Victory);
}
