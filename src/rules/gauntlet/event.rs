//! What happened. A replay is drawn from these alone, with no rules and no state.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boon, Intent, Rarity, Side, Supplies};
use crate::rules::codex::{Ability, Property, Stats};
use crate::rules::game::Access;
use crate::rules::named::named_enum;

/// Within a fight, every event that changes HP has `side` (whose), `amount` and `hp` (after).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = GauntletEvent)]
pub enum Event {
    /// Also follows a retreat, with the next `attempt`. Both numbers count from 1.
    FightBegan {
        fight: u32,
        attempt: u32,
        elite: bool,
        hero: Box<FighterSnapshot>,
        enemy: Box<FighterSnapshot>,
        supplies: Supplies,
    },
    /// The enemy shows its next move.
    Intends {
        intent: Intent,
    },
    /// A blow lands. Its `amount` may be more than the HP that was left.
    Hit {
        by: Side,
        kind: BlowKind,
        guarded: bool,
        side: Side,
        amount: u64,
        hp: u64,
    },
    Dodged {
        by: Side,
        kind: BlowKind,
        side: Side,
    },
    /// Harm that nobody swung: poison, bleeding, thorns, or the price of an ability.
    Hurt {
        kind: BlowKind,
        side: Side,
        amount: u64,
        hp: u64,
    },
    Healed {
        source: Remedy,
        side: Side,
        amount: u64,
        hp: u64,
    },
    Guarded {
        side: Side,
    },
    AbilityUsed {
        ability: Ability,
    },
    StatusGained {
        side: Side,
        status: Status,
    },
    TurnLost {
        side: Side,
    },
    MpChanged {
        cause: MpCause,
        change: i64,
        mp: u64,
    },
    Retreated {
        retreats_left: u32,
    },
    /// `level` and `score` include this win; `hp` and `max_hp` are the hero's as the enemy fell.
    Won {
        fight: u32,
        elite: bool,
        wins: u32,
        xp: u64,
        level: u32,
        hp: u64,
        max_hp: u64,
        turns: u32,
        score: u64,
    },
    /// The hero's own stats, without the weapon's.
    LevelledUp {
        level: u32,
        old: Stats,
        new: Stats,
    },
    /// Harvest made the killing blow, and the hero keeps this much more Attack.
    Harvested {
        attack: u64,
    },
    LootOffered {
        weapon: Box<WeaponSnapshot>,
    },
    LootTaken {
        weapon: Box<WeaponSnapshot>,
    },
    /// `weapon` is the one still held.
    LootKept {
        weapon: Box<WeaponSnapshot>,
    },
    Camped,
    BoonChosen {
        boon: Boon,
        amount: u64,
    },
    FreeLimitReached,
    AccessChanged {
        access: Access,
    },
    Died {
        fight: u32,
        killer: Box<FighterSnapshot>,
        blow: Blow,
        turns: u32,
        score: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GauntletFighterSnapshot)]
pub struct FighterSnapshot {
    pub slug: String,
    pub name: String,
    pub level: u32,
    /// With the weapon's, so `stats.hp` is the maximum HP.
    pub stats: Stats,
    pub hp: u64,
    pub weapon: WeaponSnapshot,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GauntletWeaponSnapshot)]
pub struct WeaponSnapshot {
    pub slug: String,
    pub name: String,
    pub level: u32,
    pub rarity: Rarity,
    pub stats: Stats,
    pub properties: Vec<Property>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GauntletBlow)]
pub struct Blow {
    pub kind: BlowKind,
    pub amount: u64,
}

named_enum! {
    #[schema(as = GauntletBlowKind)]
    pub enum BlowKind {
        Plain = ("plain", "Strike"),
        Lucky = ("lucky", "Lucky strike"),
        Heavy = ("heavy", "Heavy blow"),
        Riposte = ("riposte", "Riposte"),
        Fireball = ("fireball", "Fireball"),
        Ability = ("ability", "Ability"),
        Counter = ("counter", "Counter"),
        Servant = ("servant", "Servant's blow"),
        Poison = ("poison", "Poison"),
        Bleed = ("bleed", "Bleeding"),
        Thorns = ("thorns", "Thorns"),
        Sacrifice = ("sacrifice", "Sacrifice"),
    }
}

named_enum! {
    /// A state that a fighter is in for part of a fight.
    #[schema(as = GauntletStatus)]
    pub enum Status {
        Guarding = ("guarding", "Guarding"),
        RiposteReady = ("riposte_ready", "Riposte ready"),
        Poisoned = ("poisoned", "Poisoned"),
        Bleeding = ("bleeding", "Bleeding"),
        Stunned = ("stunned", "Stunned"),
        Slowed = ("slowed", "Slowed"),
        Parrying = ("parrying", "Parrying"),
        Served = ("served", "Servant risen"),
        Enraged = ("enraged", "Enraged"),
    }
}

/// Where regained HP came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = GauntletRemedy)]
pub enum Remedy {
    Spell,
    Potion,
    Drain,
    Revival,
    LevelUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = GauntletMpCause)]
pub enum MpCause {
    Spent,
    Potion,
    Siphoned,
    Stolen,
    Rest,
}
