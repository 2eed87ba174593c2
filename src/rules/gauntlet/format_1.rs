//! Upgrades a state of format 1, whose fight had a field for each status and no list of effects.

use serde::Deserialize;
use serde_json::{Value, json};

use super::enemy::Enemy;
use super::hero::Hero;
use super::{Gauntlet, RULESETS};
use crate::rules::battle::effects::abilities::{ENVENOM, PINNING_SHOT, RAISE_DEAD};
use crate::rules::battle::effects::behaviours::{BERSERKER, POISONER};
use crate::rules::battle::effects::properties::BLEED;
use crate::rules::battle::effects::statuses::*;
use crate::rules::battle::{Active, Family, Fight, Fighter, Intent, Meter, Side};

#[derive(Deserialize)]
struct OldRun {
    hero: Hero,
    enemy: Enemy,
    fight: OldFight,
}

#[derive(Deserialize)]
struct OldFight {
    retreats: u32,
    turns: u32,
    ability_spent: bool,
    meter: Meter,
    intent: Intent,
    hero: OldHero,
    enemy: OldEnemy,
}

/// Its guard and parry are left out, since they end before the hero chooses.
#[derive(Deserialize)]
struct OldHero {
    hp: u64,
    riposte: bool,
    served: bool,
    poison_turns: u32,
}

#[derive(Deserialize)]
struct OldEnemy {
    hp: u64,
    guarding: bool,
    poisoned: bool,
    slowed: bool,
    bleed_turns: u32,
    /// A healer has mended, or the undying has risen.
    recovered: bool,
    /// An elite's place in its pattern.
    beat: u32,
}

pub fn upgrade(state: &str) -> serde_json::Result<Gauntlet> {
    let mut state: Value = serde_json::from_str(state)?;
    state["fight"] = json!(fight(OldRun::deserialize(&state)?));
    serde_json::from_value(state)
}

fn fight(OldRun { hero, enemy, fight: old }: OldRun) -> Fight {
    // No other ruleset was ever stored in this format.
    let rules = &RULESETS[0].battle;
    let counted = |active: Active| {
        active.with_count(match active.effect.family {
            Family::Ability => old.ability_spent.into(),
            Family::Behaviour => old.enemy.recovered.into(),
            Family::Pattern => old.enemy.beat,
            _ => 0,
        })
    };
    let restored = |fresh: Fighter, hp| {
        let mut fighter = Fighter::new(fresh.stats, fresh.effects().iter().copied().map(counted));
        fighter.hp = hp;
        fighter
    };
    let mut hero = restored(hero.fighter(rules), old.hero.hp);
    let mut enemy = restored(enemy.fighter(rules), old.enemy.hp);

    let number = |source, place: usize| rules.numbers(source)[place];
    let (poison_turns, bleed_turns) = (old.hero.poison_turns, old.enemy.bleed_turns);
    let is_enraged = enemy.has(&BERSERKER) && enemy.is_wounded();
    for (holds, side, status, number, count) in [
        (old.hero.riposte, Side::Hero, &RIPOSTE_READY, 0, 0),
        (poison_turns > 0, Side::Hero, &POISONED, number(&POISONER, 0), poison_turns),
        (old.hero.served, Side::Hero, &SERVED, number(&RAISE_DEAD, 0), 0),
        (old.enemy.guarding, Side::Enemy, &GUARDING, 0, 0),
        (old.enemy.poisoned, Side::Enemy, &ENVENOMED, number(&ENVENOM, 1), 0),
        (bleed_turns > 0, Side::Enemy, &BLEEDING, number(&BLEED, 0), bleed_turns),
        (old.intent.kind == &STUNNED, Side::Enemy, &STUNNED, 0, 0),
        (old.enemy.slowed, Side::Enemy, &SLOWED, number(&PINNING_SHOT, 1), 0),
        (is_enraged, Side::Enemy, &ENRAGED, number(&BERSERKER, 0), 0),
    ] {
        if holds {
            let bearer = if side == Side::Hero { &mut hero } else { &mut enemy };
            bearer.gain(Active::new(side, status, &[number]).with_count(count));
        }
    }
    let OldFight { meter, intent, turns, retreats, .. } = old;
    let retreats_left = rules.max_retreats.saturating_sub(retreats);
    Fight { hero, enemy, meter, intent, turns, retreats, retreats_left }
}
