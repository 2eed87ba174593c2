//! How much a world can hold. Forms and files refuse by the same numbers as the rules.

use std::ops::RangeInclusive;

pub const MAX_ROWS: usize = 200;
/// A difficulty, a level, an attack or a defence.
pub const STAT: RangeInclusive<i64> = 0..=1000;
pub const PRICE: RangeInclusive<i64> = 0..=1_000_000_000;
pub const REWARD: RangeInclusive<i64> = 0..=1_000_000;
pub const HITS: RangeInclusive<i64> = 1..=100_000;
pub const HEALS: RangeInclusive<i64> = 0..=100_000;
