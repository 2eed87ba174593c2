//! Numbers as countdowns and bars show them.

use std::borrow::Borrow;

/// "0:09", "1:00:00".
pub fn clock(seconds: impl Borrow<i64>) -> String {
    let seconds = *seconds.borrow();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn share(part: impl Borrow<i64>, whole: impl Borrow<i64>) -> i64 {
    (100 * part.borrow() / whole.borrow().max(&1)).clamp(0, 100)
}
