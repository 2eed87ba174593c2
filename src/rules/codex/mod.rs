//! The Codex: every hero, enemy and weapon that a run can meet.

mod effect;
mod entry;
#[cfg(test)]
mod tests;

pub use effect::{Ability, Behaviour, Effect, Property};
pub use entry::{Entry, Kind, MAX_TIER, Picture, Stats};

/// One immutable revision of the entries.
#[derive(Debug)]
pub struct Codex {
    entries: Vec<Entry>,
}

impl Codex {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { entries }
    }

    /// The entries that a new installation starts with.
    pub fn shipped() -> Self {
        let files = [
            include_str!("../../../fixtures/codex/heroes.json"),
            include_str!("../../../fixtures/codex/enemies.json"),
            include_str!("../../../fixtures/codex/weapons.json"),
        ];
        let read = |file| serde_json::from_str::<Vec<Entry>>(file).expect("a test reads these");
        Self::new(files.into_iter().flat_map(read).collect())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn get(&self, slug: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.slug == slug)
    }
}
