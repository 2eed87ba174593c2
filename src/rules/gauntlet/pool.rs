//! The part of the Codex that is open to a hero.

use super::Ruleset;
use crate::rules::codex::{Codex, Entry, Kind};
use crate::rules::dice::Dice;
use crate::rules::game::Access;

#[derive(Clone, Copy)]
pub struct Pool<'a> {
    pub codex: &'a Codex,
    pub ruleset: &'a Ruleset,
    pub access: Access,
    /// The hero's.
    pub level: u32,
}

impl<'a> Pool<'a> {
    pub fn entries(self, kind: Kind) -> impl Iterator<Item = &'a Entry> {
        self.codex.of_kind(kind).filter(move |entry| self.holds(entry))
    }

    pub fn holds(self, entry: &Entry) -> bool {
        (self.access == Access::Premium || !entry.premium)
            && entry.tier.is_none_or(|tier| u32::from(tier) <= self.level)
    }

    pub fn pick(self, kind: Kind, dice: &mut Dice) -> &'a Entry {
        let index = dice.below(self.entries(kind).count() as u64);
        self.entries(kind)
            .nth(index as usize)
            .expect("a run only starts with every kind in its pool")
    }

    /// A level from `below` under the hero's up to the hero's.
    pub fn roll_level(self, below: u32, dice: &mut Dice) -> u32 {
        dice.roll(self.level_under(below).into()..=self.level.into()) as u32
    }

    pub fn level_under(self, below: u32) -> u32 {
        self.level.saturating_sub(below).max(1)
    }
}

/// The entry behind something that a run has made.
pub fn entry_of<'a>(codex: &'a Codex, slug: &str) -> &'a Entry {
    codex.get(slug).expect("a run keeps the Codex that it began with")
}
