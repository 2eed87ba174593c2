//! What a player can ask for.

use super::player::Title;
use super::present::Board;
use super::world::Special;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Create(String),
    Info,
    Status,
    Move(String),
    Teleport(String),
    Browse(Shelf, usize),
    Buy(String),
    Attack(String),
    Defend,
    Counter,
    Flee,
    Look(String),
    Dough,
    Give(i64, String),
    Bounty(i64, String),
    Rank(Board, usize),
    Contest,
    Tax(Option<i64>),
    Style(Title),
    Smite(String),
    Unsmite(String),
    Cast(Special, Option<String>),
    Help(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    Weapons,
    Armours,
    Consumables,
}

impl Command {
    /// The name that was typed for another player.
    pub fn who(&self) -> Option<&str> {
        match self {
            Self::Attack(who)
            | Self::Look(who)
            | Self::Give(_, who)
            | Self::Bounty(_, who)
            | Self::Smite(who)
            | Self::Unsmite(who)
            | Self::Cast(_, Some(who)) => Some(who),
            _ => None,
        }
    }

    /// Anyone can give a hero any name, so coins go only by a player's own.
    pub fn takes_a_heros_name(&self) -> bool {
        !matches!(self, Self::Give(..) | Self::Bounty(..))
    }

    /// Whether its reply is for the sender's eyes, where the channel allows.
    pub fn is_private(&self) -> bool {
        matches!(
            self,
            Self::Info
                | Self::Status
                | Self::Browse(..)
                | Self::Help(_)
                | Self::Cast(Special::Track, _)
        )
    }
}
