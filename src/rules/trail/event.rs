//! What happened. Each event says how things stood after it, so a replay needs no rules.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::dilemmas::Dilemma;
use super::party::{Good, Stores};
use super::river::Crossing;
use super::route::{Landmark, Region, Season};
use super::tuning::PARTY_SIZE;
use crate::rules::named::named_enum;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = TrailEvent)]
pub struct Event {
    #[serde(flatten)]
    pub fact: Fact,
    pub kind: Tone,
    pub after: Snapshot,
    /// The journal's entry, which the engine stores as the event's text.
    #[serde(skip)]
    pub entry: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = TrailFact)]
pub enum Fact {
    SetOut { names: Vec<String> },
    Day { work: Work },
    Caught { food: u32, pelts: u32 },
    Befell { what: String, who: usize },
    Recovered { who: usize },
    Cured { who: usize },
    Faced { dilemma: Dilemma, who: usize },
    Chose { dilemma: Dilemma, option: usize, who: usize },
    RegionEntered,
    SeasonTurned,
    Reached { landmark: Landmark, name: String },
    Crossed { by: Crossing },
    Traded { gave: (Good, u32), got: (Good, u32) },
    Halted,
    Died { who: usize, fate: String },
    Ended { ending: Ending },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TrailTone)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Milestone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TrailWork)]
pub enum Work {
    Travel,
    Rest,
    Hunt,
}

named_enum! {
    #[schema(as = TrailEnding)]
    pub enum Ending {
        Arrived = ("arrived", "Arrived"),
        Perished = ("perished", "Perished"),
        SnowedIn = ("snowed_in", "Snowed in"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = TrailSnapshot)]
pub struct Snapshot {
    pub day: u32,
    pub travelled: u32,
    pub season: Season,
    pub region: Region,
    pub stores: Stores,
    pub health: [u32; PARTY_SIZE],
    pub sick: [bool; PARTY_SIZE],
}
