//! The Trail's numbers. Those of a single event, river or offer stand beside its words.

use std::ops::RangeInclusive;

pub const PARTY_SIZE: usize = 5;
pub const FULL_HEALTH: u32 = 100;
pub const FIRST_FOOD: u32 = 100;
pub const FIRST_MEDICINE: u32 = 3;

/// In days of travel.
pub const LENGTH: u32 = 100;
/// The last day on which the wagon can arrive.
pub const WINTER: u32 = 245;

pub const RATION: u32 = 5;
pub const HUNTING_RATION: u32 = 2;
pub const TOIL: u32 = 3;
pub const SICK_TOIL: u32 = 4;
pub const HUNGER_FACTOR: u32 = 3;
pub const REST: u32 = 5;
pub const CATCH: RangeInclusive<u64> = 10..=60;
/// The least catch that comes with a pelt.
pub const PELT_CATCH: u32 = 30;

/// The chance that a fed day of rest ends a sickness.
pub const RECOVERY_PERCENT: u64 = 10;
pub const FORT_RECOVERY_PERCENT: u64 = 50;
/// What falling sick costs someone who already is.
pub const RELAPSE: u32 = 20;
/// The chance of a dilemma on a day of travel.
pub const DILEMMA_PERCENT: u64 = 8;

/// Above this, no fed day can kill.
pub const DANGER: u32 = 30;
/// At this or less, the party works only a day at a time.
pub const DYING: u32 = 12;
pub const LOW_FOOD: u32 = 10;
pub const FIT: u32 = 80;
pub const STOCKED: u32 = 150;

pub const SURVIVOR_POINTS: u32 = 1000;
pub const SPARE_DAY_POINTS: u32 = 5;
