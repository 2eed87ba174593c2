//! What happened. A replay is drawn from these alone, with no rules and no state.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boon, Rarity};
use crate::rules::battle::{BattleEvent, Blow, Effect, Supplies};
use crate::rules::codex::Stats;
use crate::rules::game::Access;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
#[schema(as = GauntletEvent)]
pub enum Event {
    Battle(BattleEvent),
    Run(RunEvent),
}

/// What happens around the battles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = GauntletRunEvent)]
pub enum RunEvent {
    /// Also follows a retreat, with the next `attempt`. Both numbers count from 1.
    FightBegan {
        fight: u32,
        attempt: u32,
        elite: bool,
        hero: Box<FighterSnapshot>,
        enemy: Box<FighterSnapshot>,
        supplies: Supplies,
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
    #[schema(value_type = Vec<String>)]
    pub properties: Vec<&'static Effect>,
}
