//! The turn meter, which decides who acts next.

use serde::{Deserialize, Serialize};

use super::tuning::MAX_ENEMY_SPEED_RATIO;
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = GauntletSide)]
    pub enum Side {
        Hero = ("hero", "Hero"),
        Enemy = ("enemy", "Enemy"),
    }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Hero => Self::Enemy,
            Self::Enemy => Self::Hero,
        }
    }
}

/// A bar is full at the two speeds combined, and each tick adds a side's own speed. That is its
/// exact share, with nothing to round. Both arrays are indexed by `Side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meter {
    speed: [u64; 2],
    charge: [u64; 2],
}

impl Meter {
    pub fn new(hero_speed: u64, enemy_speed: u64) -> Self {
        let enemy_speed = enemy_speed.min(hero_speed * MAX_ENEMY_SPEED_RATIO);
        Self { speed: [hero_speed, enemy_speed], charge: [0, 0] }
    }

    /// Changes the speeds and leaves each bar as full as it was.
    pub fn set_speeds(&mut self, hero_speed: u64, enemy_speed: u64) {
        let changed = Self::new(hero_speed, enemy_speed);
        let (old, new) = (u128::from(self.full()), u128::from(changed.full()));
        let charge = self.charge.map(|charge| (u128::from(charge) * new / old) as u64);
        *self = Self { charge, ..changed };
    }

    pub fn give_head_start(&mut self, side: Side, percent: u64) {
        self.charge[side as usize] += self.full() * percent / 100;
    }

    /// Ticks until a bar is full, and says whose. It stays full until `spend`.
    pub fn advance(&mut self) -> Side {
        loop {
            let [hero, enemy] = self.charge;
            if hero.max(enemy) >= self.full() {
                return if hero >= enemy { Side::Hero } else { Side::Enemy };
            }
            self.charge = [hero + self.speed[0], enemy + self.speed[1]];
        }
    }

    pub fn spend(&mut self, side: Side) {
        self.charge[side as usize] -= self.full();
    }

    /// Who will act, for ever, starting with a turn that is due now.
    pub fn order(mut self) -> impl Iterator<Item = Side> {
        std::iter::repeat_with(move || {
            let side = self.advance();
            self.spend(side);
            side
        })
    }

    pub fn percent(&self, side: Side) -> u64 {
        (self.charge[side as usize] * 100 / self.full()).min(100)
    }

    fn full(&self) -> u64 {
        self.speed[0] + self.speed[1]
    }
}
