//! The hero, and how it grows.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::stats::{grow, raise, share};
use super::tuning::{
    BOON_MAX_MP, BOON_PERCENT, HERO_GROWTH, STARTING_HEALTH_POTIONS, STARTING_MP, STAT_CAP,
};
use super::weapon::Weapon;
use super::{Boon, Event, MpCause};
use crate::rules::codex::{Ability, Effect, Entry, Stats};
use crate::rules::dice::Dice;

/// What lasts from one fight to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GauntletSupplies)]
pub struct Supplies {
    pub mp: u64,
    pub max_mp: u64,
    pub health_potions: u64,
    pub magic_potions: u64,
}

impl Supplies {
    pub(super) fn gain_mp(&mut self, cause: MpCause, most: u64) -> Option<Event> {
        self.set_mp(cause, (self.mp + most).min(self.max_mp))
    }

    pub(super) fn lose_mp(&mut self, cause: MpCause, most: u64) -> Option<Event> {
        self.set_mp(cause, self.mp.saturating_sub(most))
    }

    pub(super) fn rest(&mut self) -> Option<Event> {
        self.set_mp(MpCause::Rest, self.max_mp)
    }

    fn set_mp(&mut self, cause: MpCause, mp: u64) -> Option<Event> {
        let change = mp as i64 - std::mem::replace(&mut self.mp, mp) as i64;
        (change != 0).then_some(Event::MpChanged { cause, change, mp })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub slug: String,
    pub name: String,
    pub level: u32,
    pub xp: u64,
    pub stats: Stats,
    pub weapon: Weapon,
    pub ability: Option<Ability>,
    pub supplies: Supplies,
}

impl Hero {
    pub fn new(entry: &Entry, name: Option<&str>, weapon: Weapon) -> Self {
        Self {
            slug: entry.slug.clone(),
            name: name.unwrap_or(&entry.name).to_owned(),
            level: 1,
            xp: 0,
            stats: entry.stats,
            weapon,
            ability: match entry.effect {
                Some(Effect::Ability(ability)) => Some(ability),
                _ => None,
            },
            supplies: Supplies {
                mp: STARTING_MP,
                max_mp: STARTING_MP,
                health_potions: STARTING_HEALTH_POTIONS,
                magic_potions: 0,
            },
        }
    }

    pub fn total_stats(&self) -> Stats {
        self.stats + self.weapon.stats
    }

    pub fn level_up(&mut self, dice: &mut Dice) {
        self.level += 1;
        let grown = grow(self.stats, [HERO_GROWTH], dice);
        self.stats = self.stats.zip(grown, |old, new| new.max(old + 1).min(STAT_CAP));
    }

    /// How much of its gift a boon would give.
    pub fn boon_amount(&self, boon: Boon) -> u64 {
        let gains = Stats { defence: self.stats.hp, ..self.stats }.zip(BOON_PERCENT, share);
        match boon {
            Boon::Hp => gains.hp,
            Boon::Attack => gains.attack,
            Boon::Defence => gains.defence,
            Boon::Speed => gains.speed,
            Boon::MaxMp => BOON_MAX_MP,
            Boon::HealthPotion | Boon::MagicPotion => 1,
        }
    }

    pub fn receive(&mut self, boon: Boon) {
        let amount = self.boon_amount(boon);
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
