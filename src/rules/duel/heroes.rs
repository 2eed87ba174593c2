//! The classes, and the heroes that a player's choices make.

use super::fighter::picture;
use super::tuning::{ADVENTURER, BASIC_HP, Build, KNIGHT, ROGUE, START_MP};
use super::{DuelVariant, Fighter};
use crate::rules::codex::Picture;
use crate::rules::game::{Class, Refusal, Setup};
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = DuelCalling)]
    pub enum Calling {
        Adventurer = ("adventurer", "Adventurer"),
        Knight = ("knight", "Knight"),
        Rogue = ("rogue", "Rogue"),
    }
}

use Calling::{Adventurer, Knight, Rogue};

/// Every party, with its callings in order. The first is the default.
pub const PAIRS: [([Calling; 2], Class); 6] = [
    ([Knight, Rogue], Class { slug: "knight-rogue", label: "Knight and Rogue" }),
    ([Adventurer, Knight], Class { slug: "adventurer-knight", label: "Adventurer and Knight" }),
    ([Adventurer, Rogue], Class { slug: "adventurer-rogue", label: "Adventurer and Rogue" }),
    ([Adventurer; 2], Class { slug: "adventurer-adventurer", label: "Two Adventurers" }),
    ([Knight; 2], Class { slug: "knight-knight", label: "Two Knights" }),
    ([Rogue; 2], Class { slug: "rogue-rogue", label: "Two Rogues" }),
];

impl Calling {
    pub fn build(self) -> Build {
        match self {
            Adventurer => ADVENTURER,
            Knight => KNIGHT,
            Rogue => ROGUE,
        }
    }

    pub fn picture(self) -> Picture {
        self.stock(false).1
    }

    pub fn class(self) -> Class {
        Class { slug: self.slug(), label: self.label() }
    }

    /// A name and a look. The second of two alike gets another, so that they can be told apart.
    pub fn stock(self, is_twin: bool) -> (&'static str, Picture) {
        let (name, icon, ink) = match (self, is_twin) {
            (Adventurer, false) => ("Tobin", "dwarf-face", ["#ffe9c2", "#f08a3c"]),
            (Adventurer, true) => ("Wren", "woman-elf-face", ["#fff4c4", "#e8b43c"]),
            (Knight, false) => ("Isolde", "visored-helm", ["#f2f8ff", "#6aa8f0"]),
            (Knight, true) => ("Aldous", "black-knight-helm", ["#ffffff", "#a9b4cc"]),
            (Rogue, false) => ("Sable", "cowled", ["#efe0ff", "#a678f0"]),
            (Rogue, true) => ("Finch", "ninja-head", ["#dcffe6", "#4fcf86"]),
        };
        (name, picture(icon, ink))
    }
}

/// Reads "knight", "Rogue + knight", "knight and rogue" and the like.
pub(super) fn callings(variant: DuelVariant, typed: &str) -> Result<Vec<Calling>, Refusal> {
    let read = |word: &str| {
        let known = Calling::ALL.into_iter().find(|known| known.slug().eq_ignore_ascii_case(word));
        known.ok_or_else(|| {
            Refusal::Illegal("A hero's class must be one of: adventurer, knight, rogue.".into())
        })
    };
    let words = typed.split(|letter: char| !letter.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"));
    let mut callings = words.map(read).collect::<Result<Vec<_>, _>>()?;
    if callings.len() > variant.seats() {
        return Err(too_many(variant, "class"));
    }
    if callings.is_empty() && variant == DuelVariant::Party {
        callings.extend(PAIRS[0].0);
    }
    callings.resize(variant.seats(), Adventurer);
    Ok(callings)
}

pub(super) fn heroes(
    variant: DuelVariant,
    callings: &[Calling],
    setup: &Setup,
) -> Result<Vec<Fighter>, Refusal> {
    if setup.names.iter().skip(callings.len()).any(|name| !name.is_empty()) {
        return Err(too_many(variant, "name"));
    }
    let hero = |(index, calling): (usize, &Calling)| {
        let (stock_name, picture) = calling.stock(callings[..index].contains(calling));
        let typed = [setup.names.get(index), setup.name.as_ref().filter(|_| index == 0)];
        let name = typed.into_iter().flatten().find(|name| !name.is_empty());
        let name = name.map_or(stock_name, String::as_str);
        if variant == DuelVariant::Basic {
            return Fighter::new(name, picture, Build { hp: BASIC_HP, strength: 0, defence: 0 });
        }
        let bare = Fighter::new(name, picture, calling.build());
        Fighter { mp: START_MP, max_mp: START_MP, health_potions: 1, magic_potions: 1, ..bare }
    };
    Ok(callings.iter().enumerate().map(hero).collect())
}

fn too_many(variant: DuelVariant, what: &str) -> Refusal {
    Refusal::Illegal(match variant {
        DuelVariant::Party => format!("A party has two heroes, with one {what} each."),
        _ => format!("This variant has one hero, with one {what}. For two, play party."),
    })
}
