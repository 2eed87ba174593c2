//! Enemies and elites, and how they are made.

use serde::{Deserialize, Serialize};

use super::IntentKind::{self, Guard, Heavy, Strike};
use super::pool::Pool;
use super::stats::{grow, share};
use super::tuning::{
    ELITE_HP_PERCENT, ELITE_LEVELS_BELOW, ENEMY_LEVELS_BELOW, STAT_CAP, enemy_growth,
};
use super::weapon::{Source, Weapon};
use crate::rules::codex::{Behaviour, Effect, Kind, Stats};
use crate::rules::dice::Dice;
use crate::rules::named::named_enum;

named_enum! {
    /// The round of moves that an elite repeats in place of rolling for them.
    pub enum Pattern {
        Siege = ("siege", "Siege"),
        Ambush = ("ambush", "Ambush"),
        Storm = ("storm", "Storm"),
    }
}

impl Pattern {
    pub fn moves(self) -> &'static [IntentKind] {
        match self {
            Self::Siege => &[Strike, Strike, Heavy],
            Self::Ambush => &[Guard, Heavy, Strike],
            Self::Storm => &[Strike, Heavy, Heavy, Guard],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enemy {
    pub slug: String,
    pub level: u32,
    pub stats: Stats,
    pub weapon: Weapon,
    pub behaviour: Option<Behaviour>,
    /// Only an elite has one.
    pub pattern: Option<Pattern>,
}

impl Enemy {
    pub fn roll(pool: Pool, elite: bool, dice: &mut Dice) -> Self {
        let entry = pool.pick(Kind::Enemy, dice);
        let level = if elite {
            pool.level_under(ELITE_LEVELS_BELOW)
        } else {
            pool.roll_level(ENEMY_LEVELS_BELOW, dice)
        };
        let mut stats = grow(entry.stats, (2..=level).map(enemy_growth), dice);
        let mut pattern = None;
        if elite {
            stats.hp = share(stats.hp, ELITE_HP_PERCENT).min(STAT_CAP);
            pattern = dice.pick(&Pattern::ALL).copied();
        }
        let behaviour = match entry.effect {
            Some(Effect::Behaviour(behaviour)) => Some(behaviour),
            _ => None,
        };
        let weapon = Weapon::roll(pool, Source::EnemyHand, dice);
        Self { slug: entry.slug.clone(), level, stats, weapon, behaviour, pattern }
    }

    pub fn is_elite(&self) -> bool {
        self.pattern.is_some()
    }

    pub fn total_stats(&self) -> Stats {
        self.stats + self.weapon.stats
    }
}
