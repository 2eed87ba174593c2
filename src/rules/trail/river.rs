//! Getting the wagon over water.

use serde::Serialize;
use utoipa::ToSchema;

use super::Trail;
use super::effect::{Effect, Outcome};
use super::event::{Fact, Tone, Work};
use super::party::Good;
use super::step::{Step, Stream};
use crate::rules::named::named_enum;

pub const FARE_IN_PELTS: u32 = 3;
/// For those without the pelts.
pub const FARE_IN_FOOD: u32 = 40;

named_enum! {
    #[schema(as = TrailCrossing)]
    pub enum Crossing {
        Ford = ("ford", "Ford"),
        Float = ("float", "Float"),
        Ferry = ("ferry", "Pay the ferry"),
    }
}

named_enum! {
    #[schema(as = TrailWater)]
    pub enum Water {
        Low = ("low", "knee deep"),
        High = ("high", "chest deep"),
        Flood = ("flood", "in flood"),
    }
}

/// Chances in a hundred, each rolled apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = TrailRisks)]
pub struct Risks {
    pub cold: u64,
    pub lost_stores: u64,
    pub sickness: u64,
    pub drowning: u64,
}

pub const RISK_NAMES: [&str; 4] = ["cold", "lost stores", "sickness", "drowning"];

#[rustfmt::skip]
pub const MISHAPS: [(&str, Outcome); 4] = [
    ("cold", Outcome::new("The water is bitter, and nothing dries before dark.", &[Effect::EveryonesHealth(-8)]).or_else("died of cold")),
    ("lost_stores", Outcome::new("The wagon tips, and sacks go bobbing away downstream.", &[Effect::Spoil(40)])),
    ("sickness", Outcome::new("{who} swallows a good deal of the river.", &[Effect::Sicken]).or_else("died of fever")),
    ("drowning", Outcome::new("{who} lets go of the rope. You search the bank until dark.", &[Effect::Kill]).or_else("drowned")),
];

impl Crossing {
    pub fn risks(self, water: Water) -> Risks {
        let [cold, lost_stores, sickness, drowning] = match (self, water) {
            (Self::Ford, Water::Low) => [30, 5, 10, 0],
            (Self::Ford, Water::High) => [60, 15, 25, 8],
            (Self::Ford, Water::Flood) => [90, 40, 40, 30],
            (Self::Float, Water::Low) => [5, 30, 5, 0],
            (Self::Float, Water::High) => [15, 40, 10, 2],
            (Self::Float, Water::Flood) => [30, 55, 15, 12],
            (Self::Ferry, _) => [0; 4],
        };
        Risks { cold, lost_stores, sickness, drowning }
    }
}

impl Risks {
    /// In the order of `MISHAPS`.
    fn listed(self) -> [u64; 4] {
        [self.cold, self.lost_stores, self.sickness, self.drowning]
    }

    /// "30% cold, 5% lost stores" and so on.
    pub fn words(self) -> String {
        let risks = RISK_NAMES.iter().zip(self.listed()).filter(|(_, percent)| *percent > 0);
        risks.map(|(risk, percent)| format!("{percent}% {risk}")).collect::<Vec<_>>().join(", ")
    }
}

impl Trail {
    pub(super) fn fare(&self) -> (Good, u32) {
        if self.stores.pelts >= FARE_IN_PELTS {
            (Good::Pelts, FARE_IN_PELTS)
        } else {
            (Good::Food, FARE_IN_FOOD)
        }
    }

    pub(super) fn check_crossing(&self, by: Crossing) -> Result<(), String> {
        self.water.ok_or("There is no river here.")?;
        let (good, fare) = self.fare();
        if by == Crossing::Ferry && self.stores.of(good) < fare {
            return Err(format!("The fare is {FARE_IN_PELTS} pelts or {FARE_IN_FOOD} food."));
        }
        Ok(())
    }
}

impl Step<'_> {
    /// A crossing is also that day's travel.
    pub fn cross(&mut self, by: Crossing) {
        let Some(water) = self.trail.water else { return };
        let entry = match by {
            Crossing::Ford => "You rope yourselves together and wade in.".into(),
            Crossing::Float => "You caulk the wagon and push it out into the current.".into(),
            Crossing::Ferry => {
                let (good, fare) = self.trail.fare();
                self.trail.stores.take(good, fare);
                self.trail.ferries += 1;
                format!("The ferryman poles you over, dry-shod. (−{})", good.count(fare))
            }
        };
        self.write(Fact::Crossed { by }, Tone::Plain, entry);
        let mut dice = self.dice(Stream::Crossing);
        for ((what, mishap), percent) in MISHAPS.into_iter().zip(by.risks(water).listed()) {
            if dice.chance(percent)
                && let Some(&who) = dice.pick(&self.trail.living())
            {
                self.undergo(mishap, who, Fact::Befell { what: what.into(), who });
            }
        }
        if self.trail.living().is_empty() { self.settle() } else { self.spend_day(Work::Travel) }
    }
}
