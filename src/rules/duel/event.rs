//! What happened. A replay is drawn from these alone.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Fighter, Prize, Seat};
use crate::rules::dice::Dice;
use crate::rules::named::named_enum;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = DuelEvent)]
pub enum Event {
    /// `fight` counts from 1, and stays the same after a flight.
    Met {
        fight: u32,
        heroes: Vec<Fighter>,
        foes: Vec<Fighter>,
    },
    /// With the HP left.
    Fled {
        hp: u32,
    },
    RoundBegan {
        round: u32,
    },
    Acted(Deed),
    Fell {
        who: Seat,
    },
    /// `hp` is what each hero had left, before the win restored it.
    Won {
        wins: u32,
        hp: Vec<u32>,
    },
    /// The foes grow, and MP refills.
    StakesRose,
    PrizeTaken {
        who: Seat,
        prize: Prize,
    },
    Lost {
        felled: u32,
    },
}

/// What one fighter did in a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelDeed)]
pub struct Deed {
    pub kind: DeedKind,
    pub by: Seat,
    pub on: Seat,
    pub dice: Vec<Die>,
    /// The damage, which may be more than the HP that was left, or the HP or MP gained.
    pub amount: u32,
    pub lucky: bool,
    pub riposte: bool,
    /// Of `on`, afterwards.
    pub hp: u32,
    /// Of `by`, afterwards.
    pub mp: u32,
    /// The outcome in a few words.
    pub verdict: String,
}

named_enum! {
    #[schema(as = DuelDeedKind)]
    pub enum DeedKind {
        Hit = ("hit", "Hit"),
        Miss = ("miss", "Miss"),
        /// The Defence roll was too good.
        Glance = ("glance", "No damage"),
        /// A block stopped the whole blow, which earns a riposte.
        Parry = ("parry", "Parried"),
        Block = ("block", "Blocks"),
        Fireball = ("fireball", "Fireball"),
        Heal = ("heal", "Heal"),
        HealthPotion = ("health_potion", "Potion"),
        MagicPotion = ("magic_potion", "Potion"),
    }
}

impl Deed {
    /// The caller fills in any dice, and `Duel::record` what follows from the state.
    pub(super) fn new(kind: DeedKind, by: Seat, on: Seat, amount: u32) -> Self {
        let (dice, verdict) = (Vec::new(), String::new());
        Self { kind, by, on, dice, amount, lucky: false, riposte: false, hp: 0, mp: 0, verdict }
    }

    pub fn wounds(&self) -> bool {
        matches!(self.kind, DeedKind::Hit | DeedKind::Fireball)
    }

    pub fn die(&self, role: DieRole) -> Option<&Die> {
        self.dice.iter().find(|die| die.role == role)
    }
}

/// It counts as `face * times + plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelDie)]
pub struct Die {
    pub role: DieRole,
    pub sides: u32,
    pub face: u32,
    pub times: u32,
    pub plus: u32,
}

named_enum! {
    #[schema(as = DuelDieRole)]
    pub enum DieRole {
        Aim = ("aim", "Aim"),
        Damage = ("damage", "Damage"),
        Choice = ("choice", "Choice"),
        Luck = ("luck", "Luck"),
        Strength = ("strength", "Strength"),
        Defence = ("defence", "Defence"),
    }
}

impl Die {
    pub(super) fn roll(role: DieRole, sides: u32, dice: &mut Dice) -> Self {
        Self { role, sides, face: dice.roll(1..=sides.into()) as u32, times: 1, plus: 0 }
    }

    pub fn total(&self) -> u32 {
        self.face * self.times + self.plus
    }
}
