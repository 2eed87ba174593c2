//! Weapons, and how they are made.

use std::iter::repeat_n;

use serde::{Deserialize, Serialize};

use super::WeaponSnapshot;
use super::pool::{Pool, blueprint};
use super::stats::grow;
use super::tuning::{ELITE_FREE_RARITY_ROLLS, RARITY_CHANCES, WEAPON_LEVELS_BELOW, weapon_growth};
use crate::rules::codex::{Codex, Effect, Entry, Kind, Property, Stats};
use crate::rules::dice::Dice;
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = GauntletRarity)]
    pub enum Rarity {
        Common = ("common", "Common"),
        Uncommon = ("uncommon", "Uncommon"),
        Rare = ("rare", "Rare"),
        Epic = ("epic", "Epic"),
        Mythic = ("mythic", "Mythic"),
    }
}

impl Rarity {
    /// The hero's level from which it can be found.
    pub fn opens_at(self) -> u32 {
        self as u32 + 1
    }

    /// How many properties a weapon of this rarity has.
    pub fn properties(self) -> usize {
        (self as usize).saturating_sub(1)
    }

    fn roll(hero_level: u32, free_rolls: usize, dice: &mut Dice) -> Self {
        let open = RARITY_CHANCES.into_iter().take(hero_level as usize - 1);
        let passed = open.enumerate().take_while(|&(n, odds)| n < free_rolls || dice.chance(odds));
        Self::ALL[passed.count()]
    }
}

/// Where a weapon turns up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Loot,
    EliteLoot,
    /// It has no properties: only a hero can wake them.
    EnemyHand,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    pub slug: String,
    pub level: u32,
    pub rarity: Rarity,
    pub stats: Stats,
    pub properties: Vec<Property>,
}

impl Weapon {
    pub fn roll(pool: Pool, source: Source, dice: &mut Dice) -> Self {
        let entry = pool.pick(Kind::Weapon, dice);
        let (level, free_rolls) = match source {
            Source::EliteLoot => (pool.level, ELITE_FREE_RARITY_ROLLS),
            Source::Loot | Source::EnemyHand => (pool.roll_level(WEAPON_LEVELS_BELOW, dice), 0),
        };
        let rarity = Rarity::roll(pool.level, free_rolls, dice);
        let stats = grow(entry.stats, repeat_n(weapon_growth(level), rarity as usize + 1), dice);
        let count = if source == Source::EnemyHand { 0 } else { rarity.properties() };
        let properties = roll_properties(entry, count, dice);
        Self { slug: entry.slug.clone(), level, rarity, stats, properties }
    }

    pub fn snapshot(&self, codex: &Codex) -> WeaponSnapshot {
        let Self { slug, level, rarity, stats, properties } = self.clone();
        let name = blueprint(codex, &slug).name.clone();
        WeaponSnapshot { slug, name, level, rarity, stats, properties }
    }
}

/// The entry's own property comes first, and the rest are random.
fn roll_properties(entry: &Entry, count: usize, dice: &mut Dice) -> Vec<Property> {
    let mut properties = match entry.effect {
        Some(Effect::Property(own)) if count > 0 => vec![own],
        _ => Vec::new(),
    };
    while properties.len() < count {
        let others: Vec<_> =
            Property::ALL.into_iter().filter(|other| !properties.contains(other)).collect();
        properties.extend(dice.pick(&others));
    }
    properties
}
