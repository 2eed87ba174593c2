//! What holds at every step of many seeded runs.

use std::sync::Arc;

use serde_json::{Value, from_str, to_string, to_value};

use super::table::{SHIPPED, Table, setup, stats};
use crate::rules::codex::{Codex, Effect, Entry, Kind, Stats};
use crate::rules::dice::Seed;
use crate::rules::game::Access;
use crate::rules::gauntlet::tuning::{STAT_CAP, xp_to_leave};
use crate::rules::gauntlet::{Action, BlowKind, Boon, Event, IntentKind, Phase, Side};

/// Calls `check` at the start and after each of up to `steps` actions.
fn walk(mut table: Table, steps: usize, mut check: impl FnMut(&Table)) -> Table {
    let mut dice = table.seed.dice(u64::MAX, 0);
    check(&table);
    for _ in 0..steps {
        if !table.wander(&mut dice) {
            break;
        }
        check(&table);
    }
    table
}

fn to_the_death(seed: u64, check: impl FnMut(&Table)) {
    let end = walk(Table::seeded(Access::Premium, seed), 5000, check);
    assert_eq!(end.run.phase(), Phase::Dead);
}

fn largest_number(value: &Value) -> u64 {
    match value {
        Value::Array(items) => items.iter().map(largest_number).max().unwrap_or(0),
        Value::Object(fields) => fields.values().map(largest_number).max().unwrap_or(0),
        other => other.as_u64().unwrap_or(0),
    }
}

#[test]
fn a_twin_restored_after_every_action_stays_identical_and_small() {
    for seed in 0..12 {
        let mut table = Table::seeded(Access::Premium, seed);
        let mut twin = table.clone();
        let [mut dice, mut twin_dice] = [(); 2].map(|()| Seed::numbered(9, seed).dice(0, 0));
        while table.wander(&mut dice) {
            twin.wander(&mut twin_dice);
            let saved = to_string(&twin.run).unwrap();
            twin.run = from_str(&saved).unwrap();
            twin.events = from_str(&to_string(&twin.events).unwrap()).unwrap();
            assert_eq!((&twin.run, &twin.events), (&table.run, &table.events));
            assert!(saved.len() < 1600, "{saved}");
        }
    }
}

#[test]
fn listed_actions_are_accepted_and_others_change_nothing() {
    let boons = Boon::ALL.map(|boon| Action::Boon { boon });
    for seed in 0..12 {
        to_the_death(seed, |table| {
            let listed = table.actions();
            for action in Action::MOVES.into_iter().chain(Action::LOOT).chain(boons) {
                let mut tried = table.clone();
                assert_eq!(tried.try_play(action).is_ok(), listed.contains(&action));
                assert_eq!(tried.run != table.run, listed.contains(&action));
            }
        });
    }
}

#[test]
fn the_buttons_match_the_actions_and_exactly_one_is_lit() {
    for seed in 12..24 {
        to_the_death(seed, |table| {
            let view = table.view();
            if view.phase == Phase::Fight {
                let enabled = || view.moves.iter().filter(|button| button.enabled);
                assert!(enabled().map(|button| button.action).eq(table.actions()));
                assert_eq!(enabled().filter(|button| button.urgent).count(), 1);
                assert!(view.moves.iter().all(|it| (1..=36).contains(&it.detail.chars().count())));
                assert_eq!((view.turn_order.len(), view.turn_order[0]), (6, Side::Hero));
            }
            assert!(!table.log().is_empty());
        });
    }
}

#[test]
fn events_alone_account_for_all_hp_and_mp() {
    for seed in 24..60 {
        let (mut bars, mut mana) = ([0, 0], 0);
        to_the_death(seed, |table| {
            for event in &table.events {
                match *event {
                    Event::FightBegan { ref hero, ref enemy, supplies, .. } => {
                        (bars, mana) = ([hero.hp, enemy.hp], supplies.mp);
                    }
                    Event::Hit { side, amount, hp, .. } | Event::Hurt { side, amount, hp, .. } => {
                        assert!(!bars.contains(&0), "a blow after the end of a fight");
                        bars[side as usize] = bars[side as usize].saturating_sub(amount);
                        assert_eq!(bars[side as usize], hp);
                    }
                    Event::Healed { side, amount, hp, .. } => {
                        bars[side as usize] += amount;
                        assert_eq!(bars[side as usize], hp);
                    }
                    Event::MpChanged { change, .. } => mana = mana.strict_add_signed(change),
                    _ => {}
                }
            }
            assert_eq!(((bars[0], bars[1]), mana), (table.hp(), table.mp()));
        });
    }
}

#[test]
fn no_heavy_blow_lands_unless_the_player_was_shown_it() {
    let mut heavy_blows = 0;
    for seed in 60..96 {
        let mut shown = None;
        to_the_death(seed, |table| {
            for event in &table.events {
                if let Event::Hit { kind: BlowKind::Heavy, guarded, amount, .. } = *event {
                    let promised = shown.take().expect("a heavy blow came unannounced");
                    assert!(if guarded { amount < promised } else { amount == promised });
                    heavy_blows += 1;
                }
            }
            let intent = table.run.fight.intent;
            shown = intent.damage.filter(|_| intent.kind == IntentKind::Heavy);
        });
    }
    assert!(heavy_blows > 200);
}

#[test]
fn a_button_deals_the_damage_that_it_shows() {
    let mut blows = 0;
    for seed in 96..108 {
        to_the_death(seed, |table| {
            for action in table.actions() {
                if table.run.battle().swing(action).is_none() {
                    continue;
                }
                let mut after = table.clone();
                after.try_play(action).unwrap();
                let own_blow = after.events.iter().find(|event| {
                    matches!(event, Event::Hit { by: Side::Hero, .. } | Event::Dodged { .. })
                });
                if let Some(&Event::Hit { kind, amount, .. }) = own_blow {
                    let shown = if kind == BlowKind::Lucky { amount / 2 } else { amount };
                    assert!(table.detail(action).starts_with(&format!("{shown} · ")));
                    blows += 1;
                }
            }
        });
    }
    assert!(blows > 500);
}

/// One entry of each kind, all with the same effect whether or not it suits them.
fn tiny_codex(each: [Stats; 3], effect: Effect) -> Arc<Codex> {
    let first = |kind| SHIPPED.entries().iter().find(|entry| entry.kind == kind).unwrap().clone();
    let entry = |(kind, stats)| Entry { stats, effect: Some(effect), ..first(kind) };
    Arc::new(Codex::new(Kind::ALL.into_iter().zip(each).map(entry).collect()))
}

fn assert_bounded(table: &Table) {
    assert!(table.events.len() <= 64, "{} events in one step", table.events.len());
    let everything = to_value((&table.run, &table.events, table.view(), table.log())).unwrap();
    assert!(largest_number(&everything) < 1 << 53);
}

#[test]
fn extreme_codexes_play_within_bounds() {
    let extremes = [
        stats(1, 1, 1, 1),
        stats(9999, 9999, 9999, 9999),
        stats(9999, 1, 1, 1),
        stats(9999, 1, 9999, 9999),
        stats(1, 9999, 1, 9999),
    ];
    let mut effects = Effect::ALL.into_iter().cycle();
    for hero in extremes {
        for enemy in extremes {
            for weapon in extremes {
                let codex = tiny_codex([hero, enemy, weapon], effects.next().unwrap());
                let table = Table::start(&codex, &setup(None, Access::Premium), hero.hp).unwrap();
                walk(table, 12, assert_bounded);
            }
        }
    }
}

#[test]
fn numbers_stay_exact_however_long_the_run() {
    for seed in 0..12 {
        let mut table = Table::seeded(Access::Premium, seed);
        let hero = &mut table.run.hero;
        (hero.level, hero.xp) = (2000, xp_to_leave(2000) - 1);
        hero.stats = stats(STAT_CAP, STAT_CAP, STAT_CAP, STAT_CAP);
        (table.run.wins, table.run.fight_number) = (u32::MAX, u32::MAX);
        table.run.enemy.level = 2000;
        table.win().move_on();
        assert_eq!((table.run.hero.level, table.run.enemy.stats.attack), (2001, STAT_CAP));
        walk(table, 20, assert_bounded);
    }
}
