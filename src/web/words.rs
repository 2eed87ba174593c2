//! Numbers and dates as pages show them.

use std::borrow::Borrow;

use time::{Date, OffsetDateTime};

pub use crate::rules::words::{count, number};

/// "5 March 2027".
pub fn date(day: impl Borrow<Date>) -> String {
    let day = day.borrow();
    format!("{} {} {}", day.day(), day.month(), day.year())
}

/// "2027-03-05 09:30", in UTC.
pub fn moment(moment: &OffsetDateTime) -> String {
    format!("{} {:02}:{:02}", moment.date(), moment.hour(), moment.minute())
}
