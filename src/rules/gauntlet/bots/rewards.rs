//! Choosing loot and boons.

use crate::rules::gauntlet::hero::Hero;
use crate::rules::gauntlet::{Action, Boon, Gauntlet, Ruleset, Stage};

/// From here on, a stat has few fights left in which to pay, and a potion may win the next.
const STOCKING_UP_LEVEL: u32 = 6;
const HEALTH_POTIONS_WANTED: u64 = 2;

pub fn choose_loot(run: &Gauntlet, ruleset: &Ruleset) -> Action {
    let Stage::Victory(won) = &run.stage else { return Action::Keep };
    let armed = Hero { weapon: won.loot.clone(), ..run.hero.clone() };
    if power(&armed, ruleset) > power(&run.hero, ruleset) { Action::Take } else { Action::Keep }
}

pub fn choose_boon(hero: &Hero, ruleset: &Ruleset) -> Boon {
    let supplies = hero.supplies;
    let uses_mp = hero.effects().any(|effect| effect.hints.uses_mp);
    let stocking_up = hero.level >= STOCKING_UP_LEVEL;
    if stocking_up && supplies.health_potions < HEALTH_POTIONS_WANTED {
        return Boon::HealthPotion;
    }
    if stocking_up && uses_mp && supplies.max_mp == ruleset.starting_mp {
        return Boon::MaxMp;
    }
    if stocking_up && uses_mp && supplies.magic_potions == 0 {
        return Boon::MagicPotion;
    }
    let power_after = |&boon: &Boon| {
        let mut improved = hero.clone();
        improved.receive(boon, ruleset);
        power(&improved, ruleset)
    };
    let stats = [Boon::Hp, Boon::Attack, Boon::Defence, Boon::Speed];
    stats.into_iter().max_by_key(power_after).unwrap_or(Boon::Hp)
}

/// Damage dealt before falling, with HP raised to the power 1.25 and Speed to 1.5: HP also outlasts
/// a lucky strike, and Speed also buys turns in which to guard.
fn power(hero: &Hero, ruleset: &Ruleset) -> u128 {
    let stats = hero.total_stats();
    let (hp, speed) = (u128::from(stats.hp), u128::from(stats.speed));
    let dodge_per_mille =
        (1000 * stats.defence / stats.hp).min(10 * ruleset.battle.max_dodge_chance);
    // Each root is taken of a scaled number, so that it keeps its decimals.
    let stamina = hp * (hp << 40).isqrt().isqrt() / u128::from(1000 - dodge_per_mille);
    let pace = speed * (speed << 20).isqrt();
    let bonus: u64 = hero.effects().map(|effect| effect.hints.worth).sum();
    stamina.saturating_mul(pace).saturating_mul((stats.attack * (100 + bonus)).into())
}
