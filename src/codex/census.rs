//! How many entries there are of each kind.

use crate::rules::codex::{Codex, Kind};

pub struct Census {
    pub kind: Kind,
    pub plural: &'static str,
    pub all: usize,
    pub free: usize,
}

impl Census {
    pub fn of(codex: &Codex) -> [Self; 3] {
        [(Kind::Hero, "heroes"), (Kind::Enemy, "enemies"), (Kind::Weapon, "weapons")].map(
            |(kind, plural)| {
                let entries = codex.entries().iter().filter(|entry| entry.kind == kind);
                Self {
                    kind,
                    plural,
                    all: entries.clone().count(),
                    free: entries.filter(|entry| !entry.premium).count(),
                }
            },
        )
    }
}
