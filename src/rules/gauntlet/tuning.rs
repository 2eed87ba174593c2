//! Every number that shapes the Gauntlet. Run `emberwake simulate` after changing one.
//!
//! A name ending in `_CHANCE` is out of 100. One ending in `_PERCENT` is a share, and a blow's is
//! of the striker's Attack.

use crate::rules::codex::Stats;

/// No stat grows past this, so every sum and product of them is exact in a browser.
pub const STAT_CAP: u64 = 1_000_000_000_000;

/// Each stat is multiplied by a percentage rolled for it between these two.
#[derive(Clone, Copy)]
pub struct Growth {
    pub least: Stats,
    pub most: Stats,
}

const fn each(percent: u64) -> Stats {
    Stats { hp: percent, attack: percent, defence: percent, speed: percent }
}

// Heroes

pub const HERO_GROWTH: Growth = Growth { least: each(108), most: each(114) };
pub const STARTING_MP: u64 = 10;
pub const STARTING_HEALTH_POTIONS: u64 = 1;
pub const FREE_LEVEL_LIMIT: u32 = 2;
/// After this many wins the lit button stops saving lives, or it would play the game by itself.
pub const COACHED_WINS: u32 = 10;
pub const XP_FOR_AN_EQUAL: u64 = 100;

/// The total XP at which a hero leaves `level`.
pub fn xp_to_leave(level: u32) -> u64 {
    100 * u64::from(level).pow(2) + 100
}

pub fn xp_for_win(enemy_level: u32, hero_level: u32) -> u64 {
    let (enemy, hero) = (u64::from(enemy_level), u64::from(hero_level));
    (2 * XP_FOR_AN_EQUAL * enemy + hero) / (2 * hero)
}

// Enemies

pub const ENEMY_LEVELS_BELOW: u32 = 2;
pub const ELITE_EVERY: u32 = 10;
pub const ELITE_LEVELS_BELOW: u32 = 1;
pub const ELITE_HP_PERCENT: u64 = 175;

/// What takes an enemy from the level below to `level`. It steepens, since boons compound and
/// every run must end. Attack outgrows HP, so that late fights are sharp and not long.
pub fn enemy_growth(level: u32) -> Growth {
    let level = u64::from(level);
    let least = Stats {
        hp: 114 + 3 * level,
        attack: 106 + 9 * level,
        defence: 114 + 3 * level,
        speed: 107 + 6 * level,
    };
    Growth { least, most: least + each(6) }
}

// Weapons

pub const WEAPON_LEVELS_BELOW: u32 = 2;
/// The rolls from Common to Uncommon, from there to Rare, and so on.
pub const RARITY_CHANCES: [u64; 4] = [45, 40, 30, 20];
/// How many of those rolls an elite's loot passes for free.
pub const ELITE_FREE_RARITY_ROLLS: usize = 2;

/// Applied once to a Common weapon, and once more for each step of rarity.
pub fn weapon_growth(level: u32) -> Growth {
    let level = u64::from(level);
    Growth { least: each(98 + 2 * level), most: each(104 + 4 * level) }
}

// Battle

pub const MAX_DODGE_PERCENT: u64 = 75;
/// However fast an enemy is, it takes no more turns than this to each of the hero's.
pub const MAX_ENEMY_SPEED_RATIO: u64 = 10;
pub const LUCKY_CHANCE: u64 = 5;
pub const LUCKY_PERCENT: u64 = 200;
pub const HEAVY_CHANCE: u64 = 25;
pub const HEAVY_PERCENT: u64 = 250;
pub const ENEMY_GUARD_CHANCE: u64 = 10;
/// At half HP or less.
pub const WOUNDED_ENEMY_GUARD_CHANCE: u64 = 25;
/// How much of a blow gets through a guard.
pub const GUARDED_PERCENT: u64 = 25;
pub const RIPOSTE_PERCENT: u64 = 200;
pub const HEAL_MP: u64 = 3;
pub const HEAL_PERCENT: u64 = 30;
pub const FIREBALL_MP: u64 = 7;
pub const FIREBALL_PERCENT: u64 = 250;
pub const GUARDED_FIREBALL_PERCENT: u64 = 100;
pub const MAX_RETREATS: u32 = 4;
/// Of maximum HP, for each retreat from an enemy after the first.
pub const RETREAT_PENALTY_PERCENT: u64 = 20;

// Camp

pub const CAMP_EVERY: u32 = 3;
/// What a boon adds to one of the hero's own stats. Defence gains its share of the hero's own HP,
/// so each such boon is worth the same points of dodge, and they do not snowball.
pub const BOON_PERCENT: Stats = Stats { hp: 5, attack: 6, defence: 4, speed: 4 };
pub const BOON_MAX_MP: u64 = 5;

// Abilities

pub const SHIELD_BASH_PERCENT: u64 = 100;
pub const BACKSTAB_PERCENT: u64 = 150;
pub const BACKSTAB_OPENING_PERCENT: u64 = 300;
pub const SIPHON_PERCENT: u64 = 100;
pub const SIPHON_MP: u64 = 3;
pub const SMITE_MP: u64 = 2;
pub const SMITE_PERCENT: u64 = 150;
pub const SMITE_HEAL_PERCENT: u64 = 10;
pub const PINNING_SHOT_PERCENT: u64 = 100;
pub const PINNED_SLOWER_PERCENT: u64 = 35;
pub const FRENZY_HP_PERCENT: u64 = 10;
pub const FRENZY_PERCENT: u64 = 200;
pub const FLURRY_PERCENT: u64 = 100;
pub const SERVANT_PERCENT: u64 = 40;
pub const ENVENOM_PERCENT: u64 = 100;
/// Of the enemy's maximum HP.
pub const VENOM_PERCENT: u64 = 5;
/// Added to the blow that is turned back.
pub const PARRY_PERCENT: u64 = 100;
pub const RECKONING_PERCENT: u64 = 100;
pub const RECKONING_MISSING_HP_PERCENT: u64 = 50;
pub const HARVEST_PERCENT: u64 = 150;
/// Attack gained for good.
pub const HARVEST_ATTACK: u64 = 1;

// Behaviours

pub const BRUTE_HEAVY_CHANCE: u64 = 45;
pub const DUELLIST_GUARD_CHANCE: u64 = 30;
pub const COUNTER_PERCENT: u64 = 75;
pub const POISON_PERCENT: u64 = 25;
pub const POISON_TURNS: u8 = 3;
pub const MEND_PERCENT: u64 = 35;
pub const ENRAGED_PERCENT: u64 = 150;
pub const LEECH_PERCENT: u64 = 50;
pub const ARMOURED_PERCENT: u64 = 75;
pub const HEX_MP: u64 = 1;
pub const THORNS_PERCENT: u64 = 20;
pub const UNDYING_PERCENT: u64 = 20;

// Properties

pub const BLEED_PERCENT: u64 = 15;
pub const BLEED_TURNS: u8 = 2;
pub const LIFE_STEAL_PERCENT: u64 = 20;
pub const STUN_CHANCE: u64 = 15;
pub const KEEN_LUCKY_CHANCE: u64 = 25;
/// Against an enemy at half HP or less.
pub const EXECUTIONER_PERCENT: u64 = 130;
pub const VENGEFUL_RIPOSTE_PERCENT: u64 = 250;
pub const WARDING_GUARDED_PERCENT: u64 = 15;
pub const KINDLING_FIREBALL_MP: u64 = 4;
pub const MENDING_HEAL_PERCENT: u64 = 45;
pub const SWIFT_METER_PERCENT: u64 = 75;
