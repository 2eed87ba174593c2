//! Values as people type them, in a form or in a file.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::codex::editing::{self, Grouping};
use crate::rules::realm::words::clean;

pub fn tidy(typed: &str) -> String {
    clean(typed).nfc().collect()
}

/// No number in a world is negative.
pub fn whole(typed: &str, range: &RangeInclusive<i64>) -> Result<i64, String> {
    let range = range.start().unsigned_abs()..=range.end().unsigned_abs();
    editing::whole(typed, range, Grouping::Comma).map(u64::cast_signed)
}

/// Names on separate lines, or between commas or semicolons.
pub fn list(typed: &str) -> impl Iterator<Item = String> {
    typed.split([',', ';', '\n']).map(tidy).filter(|name| !name.is_empty())
}
