//! Numbers and dates as pages show them.

use std::borrow::Borrow;
use std::fmt::Display;

use time::{Date, OffsetDateTime};

/// 1234567 as "1,234,567".
pub fn number(value: impl Display) -> String {
    let digits = value.to_string();
    let mut grouped = String::with_capacity(digits.len() + 4);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) && grouped != "-" {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1 win", "2 wins".
pub fn count(value: impl Display, noun: &str) -> String {
    let value = number(value);
    format!("{value} {noun}{}", if value == "1" { "" } else { "s" })
}

/// "5 March 2027".
pub fn date(day: impl Borrow<Date>) -> String {
    let day = day.borrow();
    format!("{} {} {}", day.day(), day.month(), day.year())
}

/// "2027-03-05 09:30", in UTC.
pub fn moment(moment: &OffsetDateTime) -> String {
    format!("{} {:02}:{:02}", moment.date(), moment.hour(), moment.minute())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, -123, 1_234_567].map(number),
            ["0", "999", "1,000", "-123", "1,234,567"]
        );
        assert_eq!([count(1, "win"), count(2000, "win")], ["1 win", "2,000 wins"]);
    }
}
