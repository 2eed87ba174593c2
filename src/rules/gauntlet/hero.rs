//! The hero, and how it grows.

use serde::{Deserialize, Serialize};

use super::growth::{grow, raise};
use super::weapon::Weapon;
use super::{Boon, Ruleset};
use crate::rules::battle::stats::{STAT_CAP, Stats, share};
use crate::rules::battle::{BattleRules, Effect, Fighter, Side, Supplies};
use crate::rules::codex::Entry;
use crate::rules::dice::Dice;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub slug: String,
    pub name: String,
    pub level: u32,
    pub xp: u64,
    pub stats: Stats,
    pub weapon: Weapon,
    pub ability: Option<&'static Effect>,
    pub supplies: Supplies,
}

impl Hero {
    pub fn new(entry: &Entry, name: Option<&str>, weapon: Weapon, ruleset: &Ruleset) -> Self {
        Self {
            slug: entry.slug.clone(),
            name: name.unwrap_or(&entry.name).to_owned(),
            level: 1,
            xp: 0,
            stats: entry.stats,
            weapon,
            ability: entry.working_effect(),
            supplies: Supplies {
                mp: ruleset.starting_mp,
                max_mp: ruleset.starting_mp,
                health_potions: ruleset.starting_health_potions,
                magic_potions: 0,
            },
        }
    }

    pub fn total_stats(&self) -> Stats {
        self.stats + self.weapon.stats
    }

    pub fn effects(&self) -> impl Iterator<Item = &'static Effect> {
        self.ability.into_iter().chain(self.weapon.properties.iter().copied())
    }

    /// As the hero enters a fight.
    pub fn fighter(&self, rules: &BattleRules) -> Fighter {
        Fighter::new(self.total_stats(), self.effects().map(|it| rules.equip(Side::Hero, it)))
    }

    pub fn level_up(&mut self, ruleset: &Ruleset, dice: &mut Dice) {
        self.level += 1;
        let grown = grow(self.stats, [ruleset.hero_growth], dice);
        self.stats = self.stats.zip(grown, |old, new| new.max(old + 1).min(STAT_CAP));
    }

    /// How much of its gift a boon would give.
    pub fn boon_amount(&self, boon: Boon, ruleset: &Ruleset) -> u64 {
        let gains = Stats { defence: self.stats.hp, ..self.stats }.zip(ruleset.boon_percent, share);
        match boon {
            Boon::Hp => gains.hp,
            Boon::Attack => gains.attack,
            Boon::Defence => gains.defence,
            Boon::Speed => gains.speed,
            Boon::MaxMp => ruleset.boon_max_mp,
            Boon::HealthPotion | Boon::MagicPotion => 1,
        }
    }

    pub fn receive(&mut self, boon: Boon, ruleset: &Ruleset) {
        let amount = self.boon_amount(boon, ruleset);
        let gift = match boon {
            Boon::Hp => &mut self.stats.hp,
            Boon::Attack => &mut self.stats.attack,
            Boon::Defence => &mut self.stats.defence,
            Boon::Speed => &mut self.stats.speed,
            Boon::MaxMp => &mut self.supplies.max_mp,
            Boon::HealthPotion => &mut self.supplies.health_potions,
            Boon::MagicPotion => &mut self.supplies.magic_potions,
        };
        *gift = raise(*gift, amount);
    }
}
