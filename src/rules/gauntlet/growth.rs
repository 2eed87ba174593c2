//! How stats grow.

use serde::{Deserialize, Serialize};

use crate::rules::battle::stats::{STAT_CAP, Stats};
use crate::rules::dice::Dice;

/// Each stat is multiplied by a percentage rolled for it between these two.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Growth {
    pub least: Stats,
    pub most: Stats,
}

/// Growth that rises with the level.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct GrowthCurve {
    pub base: Growth,
    pub per_level: Growth,
}

impl GrowthCurve {
    pub fn at(&self, level: u32) -> Growth {
        let raised = |base, step| base + step * u64::from(level);
        Growth {
            least: self.base.least.zip(self.per_level.least, raised),
            most: self.base.most.zip(self.per_level.most, raised),
        }
    }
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
    fine.zip(fine, |stat, _| ((stat + FINE / 2) / FINE).max(1))
}
