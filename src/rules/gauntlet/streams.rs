//! Which dice decide what. Each has a stream of its own, so on one seed the same choices meet the
//! same enemies and loot, however the fights between them went.

use crate::rules::dice::{Dice, Seed};

#[derive(Clone, Copy)]
pub enum Stream {
    /// Fight 0 is the weapon that a hero starts with.
    Loot {
        fight: u32,
    },
    Enemy {
        fight: u32,
    },
    /// Turn 0 is what happens before the hero's first choice.
    Battle {
        fight: u32,
        retreats: u32,
        turn: u32,
    },
    LevelUp {
        level: u32,
    },
}

impl Stream {
    pub fn dice(self, seed: &Seed) -> Dice {
        let (purpose, retreats, number, step): (u64, _, _, _) = match self {
            Self::Loot { fight } => (1, 0, fight, 0),
            Self::Enemy { fight } => (2, 0, fight, 0),
            Self::Battle { fight, retreats, turn } => (3, retreats, fight, turn),
            Self::LevelUp { level } => (4, 0, level, 0),
        };
        seed.dice(purpose << 56 | u64::from(retreats) << 32 | u64::from(number), step)
    }
}
