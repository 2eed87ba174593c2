//! The Village's numbers.

use std::ops::RangeInclusive;

pub const MAP_WIDTH: i32 = 40;
pub const MAP_HEIGHT: i32 = 30;
pub const HOUSE_WIDTH: i32 = 5;
pub const HOUSE_HEIGHT: i32 = 4;

/// Maps across and down.
pub const DEFAULT_SIZE: [u8; 2] = [3, 3];
pub const MAPS_EACH_WAY: RangeInclusive<u8> = 1..=9;

pub const MIN_HOUSES: usize = 2;
pub const MAX_HOUSES: usize = 5;
pub const MIN_SHRUBS: usize = 6;
pub const POND_PERCENT: u64 = 75;

/// The least time that a step takes. The page's walker is a little slower.
pub const STEP_MILLIS: u32 = 100;
/// The most steps in one action, which must take less time than the engine lets a player save up.
pub const MAX_BATCH: usize = 50;

/// The deliveries that count towards the score.
pub const ROUND: u32 = 20;
pub const PERFECT_SCORE: u64 = 10_000;
