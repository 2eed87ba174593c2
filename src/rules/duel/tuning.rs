//! Every number of the Duel. The help page quotes them from here.

/// `basic`: a blow misses if its aim die shows `misses_up_to` or less.
#[derive(Clone, Copy)]
pub struct Swing {
    pub misses_up_to: u32,
    /// Added to the damage die.
    pub bonus: u32,
}

impl Swing {
    pub const fn miss_percent(self) -> u32 {
        100 * self.misses_up_to / AIM_DIE
    }

    pub const fn least(self) -> u32 {
        1 + self.bonus
    }

    pub const fn most(self) -> u32 {
        DAMAGE_DIE + self.bonus
    }

    /// How many rounds it takes, on average, to deal this much.
    pub const fn rounds_to_deal(self, hp: u32) -> u32 {
        (hp * 200).div_ceil((100 - self.miss_percent()) * (self.least() + self.most()))
    }
}

pub const AIM_DIE: u32 = 10;
pub const DAMAGE_DIE: u32 = 3;
pub const HERO_SWING: Swing = Swing { misses_up_to: 2, bonus: 1 };
pub const FOE_SWING: Swing = Swing { misses_up_to: 4, bonus: 0 };
pub const BASIC_HP: u32 = 10;
pub const FLEE_COST: u32 = 2;
/// The least and the most HP of a first foe in `basic`, and what each win adds to them.
pub const BASIC_FOE_HP: [u32; 2] = [4, 14];
pub const BASIC_FOE_GROWTH: [u32; 2] = [2, 7];

pub fn basic_foe_hp(wins: u32) -> [u32; 2] {
    [0, 1].map(|end| BASIC_FOE_HP[end] + BASIC_FOE_GROWTH[end] * wins)
}

/// What a fighter starts with in `advanced` and `party`.
#[derive(Clone, Copy)]
pub struct Build {
    pub hp: u32,
    pub strength: u32,
    pub defence: u32,
}

pub const ADVENTURER: Build = Build { hp: 10, strength: 5, defence: 5 };
pub const KNIGHT: Build = Build { hp: 8, strength: 6, defence: 6 };
pub const ROGUE: Build = Build { hp: 13, strength: 4, defence: 3 };
pub const FIRST_FOE: Build = Build { hp: 6, strength: 4, defence: 4 };

/// Its top face is a lucky strike.
pub const LUCK_DIE: u32 = 20;
/// A foe blocks on the low faces. In `party` it attacks the first hero on an odd one.
pub const CHOICE_DIE: u32 = 20;
pub const FOE_ATTACK_PERCENT: u32 = 90;
pub const HURT_FOE_ATTACK_PERCENT: u32 = 50;
/// Added to the Strength roll that follows a parry.
pub const RIPOSTE_BONUS: u32 = 2;

pub const START_MP: u32 = 10;
pub const HEAL_COST: u32 = 3;
pub const HEAL_HP: u32 = 2;
pub const FIREBALL_COST: u32 = 7;
pub const FIREBALL_DAMAGE: u32 = 5;
pub const BLOCKED_FIREBALL_DAMAGE: u32 = 2;

/// After this many wins the foes grow, MP refills and each hero takes a prize.
pub const WINS_PER_RANK: u32 = 3;
