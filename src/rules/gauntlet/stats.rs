//! Whole-number arithmetic on stats.

use super::tuning::{Growth, MAX_DODGE_PERCENT, STAT_CAP};
use crate::rules::codex::Stats;
use crate::rules::dice::Dice;

/// `percent` of `value`, rounded, and never nothing: the weakest blow still hurts.
pub fn share(value: u64, percent: u64) -> u64 {
    ((value * percent + 50) / 100).max(1)
}

pub fn dodge_percent(stats: Stats) -> u64 {
    ((200 * stats.defence + stats.hp) / (2 * stats.hp)).min(MAX_DODGE_PERCENT)
}

/// Adds to a stat, as far as the cap.
pub fn raise(stat: u64, gain: u64) -> u64 {
    (stat + gain).min(STAT_CAP)
}

/// Multiplies each stat once for each step, by fresh rolls.
pub fn grow(base: Stats, steps: impl IntoIterator<Item = Growth>, dice: &mut Dice) -> Stats {
    // Thousandths are carried between rolls, or a small stat would round back down for ever.
    const FINE: u64 = 1000;
    let mut fine = base.zip(base, |stat, _| stat.clamp(1, STAT_CAP) * FINE);
    for growth in steps {
        let percents = growth.least.zip(growth.most, |least, most| dice.roll(least..=most));
        fine = fine.zip(percents, |stat, percent| {
            (stat.saturating_mul(percent) / 100).min(STAT_CAP * FINE)
        });
    }
    fine.zip(fine, |stat, _| (stat + FINE / 2) / FINE)
}
