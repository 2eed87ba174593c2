//! The places along the way, and the calendar.

use serde::Serialize;
use utoipa::ToSchema;

use super::tuning::LENGTH;
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = TrailLandmark)]
    pub enum Landmark {
        Fort = ("fort", "Fort"),
        River = ("river", "River"),
        Goal = ("goal", "Journey’s end"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = TrailStop)]
pub struct Stop {
    /// In days of travel from the start.
    pub at: u32,
    pub kind: Landmark,
    pub name: &'static str,
    pub lore: &'static str,
}

const fn stop(at: u32, kind: Landmark, name: &'static str, lore: &'static str) -> Stop {
    Stop { at, kind, name, lore }
}

#[rustfmt::skip]
pub const STOPS: [Stop; 9] = [
    stop(5, Landmark::Fort, "Fort Tallow", "The last place with glass in its windows. The gatekeeper counts you twice."),
    stop(16, Landmark::River, "Wend Water", "Brown, broad and in no hurry. The ferryman is much the same."),
    stop(28, Landmark::Fort, "Fort Resin", "Built of green pine, and still weeping sap. Everything you buy is sticky."),
    stop(41, Landmark::River, "Sallow Race", "Black water slides under the willows without a sound."),
    stop(53, Landmark::Fort, "Fort Heron", "It stands on stilts above the fen, and leans a little more each year."),
    stop(66, Landmark::River, "Rust River", "It runs red from the hills. Wheels of other wagons stick out of the shallows."),
    stop(78, Landmark::Fort, "Fort Cinder", "The last roof before the peaks. Letters home are nailed to the gate."),
    stop(89, Landmark::River, "Hoarwater", "It was ice this morning, a mile upstream."),
    stop(LENGTH, Landmark::Goal, "Hearthvale", "Smoke stands over the roofs, and somebody is running to open the gate."),
];

pub fn stop_at(travelled: u32) -> Option<Stop> {
    STOPS.into_iter().find(|stop| stop.at == travelled)
}

/// The goal, once there is nothing beyond.
pub fn stop_after(travelled: u32) -> Stop {
    STOPS.into_iter().find(|stop| stop.at > travelled).unwrap_or(STOPS[STOPS.len() - 1])
}

named_enum! {
    #[schema(as = TrailRegion)]
    pub enum Region {
        Meadows = ("meadows", "Meadows"),
        Pinewood = ("pinewood", "Pinewood"),
        Fens = ("fens", "Fens"),
        Barrens = ("barrens", "Barrens"),
        Peaks = ("peaks", "Peaks"),
    }
}

impl Region {
    /// In days of travel.
    pub const WIDTH: u32 = LENGTH / Self::ALL.len() as u32;

    pub fn at(travelled: u32) -> Self {
        Self::ALL[(travelled.min(LENGTH - 1) / Self::WIDTH) as usize]
    }

    pub fn greeting(self) -> &'static str {
        match self {
            Self::Meadows => "The hedges are white with may, and the road is dry.",
            Self::Pinewood => "The last farm drops behind, and the pines close over the road.",
            Self::Fens => "The trees thin and drown. From here the road is logs laid on mud.",
            Self::Barrens => "The mud dries to red dust. Nothing casts a shadow but stone.",
            Self::Peaks => "The road tilts upward. Somewhere in those clouds is the pass.",
        }
    }

    /// What a small, a middling and a large catch is here.
    pub fn quarry(self) -> [&'static str; 3] {
        match self {
            Self::Meadows => ["a brace of rabbits", "a roe deer", "a fat boar"],
            Self::Pinewood => ["a few grouse", "a red hind", "an elk"],
            Self::Fens => ["a basket of eels", "a pair of beavers", "a marsh ox"],
            Self::Barrens => ["some stringy hares", "an antelope", "a wild bull"],
            Self::Peaks => ["three ptarmigan", "a mountain goat", "a great ram"],
        }
    }
}

named_enum! {
    #[schema(as = TrailSeason)]
    pub enum Season {
        Spring = ("spring", "Spring"),
        Summer = ("summer", "Summer"),
        Autumn = ("autumn", "Autumn"),
        Frost = ("frost", "Frost"),
    }
}

impl Season {
    pub fn on(day: u32) -> Self {
        match day {
            ..60 => Self::Spring,
            60..130 => Self::Summer,
            130..200 => Self::Autumn,
            _ => Self::Frost,
        }
    }

    pub fn greeting(self) -> &'static str {
        match self {
            Self::Spring => "Spring is here, and the whole year lies ahead.",
            Self::Summer => "Summer has come. The tar runs on the axles.",
            Self::Autumn => "The leaves are turning, and geese go over all night.",
            Self::Frost => "There is ice in the bucket. The pass will not stay open long.",
        }
    }
}
