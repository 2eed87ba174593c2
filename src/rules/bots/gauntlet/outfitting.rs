//! Choosing loot and boons.

use crate::rules::codex::{Ability, Property};
use crate::rules::gauntlet::hero::Hero;
use crate::rules::gauntlet::tuning::{MAX_DODGE_PERCENT, STARTING_MP};
use crate::rules::gauntlet::{Action, Boon, Gauntlet};

/// From here on, a stat has few fights left in which to pay, and a potion may win the next.
const STOCKING_UP_LEVEL: u32 = 6;
const HEALTH_POTIONS_WANTED: u64 = 2;

pub fn choose_loot(run: &Gauntlet) -> Action {
    let better = run.hero_with_loot().is_some_and(|armed| power(&armed) > power(run.hero()));
    if better { Action::Take } else { Action::Keep }
}

pub fn choose_boon(hero: &Hero) -> Boon {
    let supplies = hero.supplies;
    let stocking_up = hero.level >= STOCKING_UP_LEVEL;
    if stocking_up && supplies.health_potions < HEALTH_POTIONS_WANTED {
        return Boon::HealthPotion;
    }
    if stocking_up && lives_on_mp(hero) && supplies.max_mp == STARTING_MP {
        return Boon::MaxMp;
    }
    if stocking_up && lives_on_mp(hero) && supplies.magic_potions == 0 {
        return Boon::MagicPotion;
    }
    let power_after = |&boon: &Boon| {
        let mut blessed = hero.clone();
        blessed.receive(boon);
        power(&blessed)
    };
    let stats = [Boon::Hp, Boon::Attack, Boon::Defence, Boon::Speed];
    stats.into_iter().max_by_key(power_after).unwrap_or(Boon::Hp)
}

fn lives_on_mp(hero: &Hero) -> bool {
    let wields = |property| hero.weapon.properties.contains(&property);
    hero.ability == Some(Ability::Smite) || wields(Property::Kindling) || wields(Property::Mending)
}

/// Damage dealt before falling, with HP raised to the power 1.25 and Speed to 1.5: HP also outlasts
/// a lucky strike, and Speed also buys turns in which to guard.
fn power(hero: &Hero) -> u128 {
    let stats = hero.total_stats();
    let (hp, speed) = (u128::from(stats.hp), u128::from(stats.speed));
    let dodge_per_mille = (1000 * stats.defence / stats.hp).min(10 * MAX_DODGE_PERCENT);
    // Each root is taken of a scaled number, so that it keeps its decimals.
    let stamina = hp * (hp << 40).isqrt().isqrt() / u128::from(1000 - dodge_per_mille);
    let pace = speed * (speed << 20).isqrt();
    let bonus: u64 = hero.weapon.properties.iter().map(|&property| worth(property)).sum();
    stamina.saturating_mul(pace).saturating_mul((stats.attack * (100 + bonus)).into())
}

/// As a percentage of the hero's Attack.
fn worth(property: Property) -> u64 {
    match property {
        Property::Vengeful | Property::LifeSteal => 16,
        Property::Bleed | Property::Warding | Property::Executioner | Property::Stun => 12,
        Property::Kindling | Property::Mending | Property::Swift => 10,
        Property::Keen | Property::Piercing | Property::TrueAim => 6,
    }
}
