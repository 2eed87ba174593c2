//! A player's public name.

use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, skeleton};

const LENGTH: std::ops::RangeInclusive<usize> = 2..=24;
const SEPARATORS: [char; 5] = [' ', '_', '-', '.', '\''];

pub struct Username(String);

impl Username {
    pub fn parse(typed: &str) -> Result<Self, String> {
        let name = tidy(typed);
        if !LENGTH.contains(&name.chars().count()) {
            return Err(format!("A name needs {} to {} characters.", LENGTH.start(), LENGTH.end()));
        }
        // Unicode's profile for identifiers leaves out what is invisible or reorders text.
        let is_allowed = |c: char| SEPARATORS.contains(&c) || (c.identifier_allowed() && c != ':');
        if !name.chars().all(is_allowed) {
            return Err("A name can have only letters, digits, spaces and _ - . '".into());
        }
        if !name.chars().any(char::is_alphanumeric) {
            return Err("A name needs a letter or a digit.".into());
        }
        Ok(Self(name))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What a typed name is looked up by.
    pub fn key_of(typed: &str) -> String {
        tidy(typed).to_lowercase()
    }

    /// Names that a reader could mistake for each other have the same shape.
    pub fn shape(&self) -> String {
        let lower_case = skeleton(&self.0).collect::<String>().to_lowercase();
        // A capital I passes for an l, and case must not matter, so i has to as well.
        skeleton(&lower_case)
            .filter(|c| !SEPARATORS.contains(c))
            .map(|c| if c == 'i' { 'l' } else { c })
            .collect()
    }
}

fn tidy(typed: &str) -> String {
    let normal: String = typed.nfkc().map(|c| if c == '’' { '\'' } else { c }).collect();
    normal.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(name: &str) -> String {
        Username::parse(name).unwrap().shape()
    }

    #[test]
    fn lookalikes_share_a_shape() {
        for twin in ["ALICE", "AIice", "A1ice", "Аlice", "alicе", "Al_ice", "Ａlice"] {
            assert_eq!(shape(twin), shape("Alice"), "{twin}");
        }
        assert_eq!(shape("rnorgan"), shape("Morgan"));
        assert_ne!(shape("Alicia"), shape("Alice"));
    }

    #[test]
    fn names_of_any_script_are_kept_as_typed() {
        for name in ["Zoë O'Neil", "小龙", "Вася_7", "अर्जुन"] {
            assert_eq!(Username::parse(&format!("  {name} ")).unwrap().as_str(), name);
        }
    }

    #[test]
    fn invisible_and_misleading_names_are_refused() {
        for name in [
            "a",
            "a@b.example",
            "ab\u{200b}c",
            "ab\u{202e}c",
            "\u{3164}\u{3164}",
            "<b>x</b>",
            "---",
        ] {
            assert!(Username::parse(name).is_err(), "{name:?}");
        }
    }
}
