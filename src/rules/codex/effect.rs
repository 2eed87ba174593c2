//! The named effects that an entry can carry. What each does is the Gauntlet's business.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::rules::named::named_enum;

named_enum! {
    /// A hero's signature move.
    pub enum Ability {
        ShieldBash = ("shield_bash", "Shield Bash"),
        Backstab = ("backstab", "Backstab"),
        Siphon = ("siphon", "Siphon"),
        Smite = ("smite", "Smite"),
        PinningShot = ("pinning_shot", "Pinning Shot"),
        Frenzy = ("frenzy", "Frenzy"),
        Flurry = ("flurry", "Flurry"),
        RaiseDead = ("raise_dead", "Raise Dead"),
        Envenom = ("envenom", "Envenom"),
        Parry = ("parry", "Parry"),
        Reckoning = ("reckoning", "Reckoning"),
        Harvest = ("harvest", "Harvest"),
    }
}

named_enum! {
    /// How an enemy fights.
    pub enum Behaviour {
        Brute = ("brute", "Brute"),
        Duellist = ("duellist", "Duellist"),
        Poisoner = ("poisoner", "Poisoner"),
        Healer = ("healer", "Healer"),
        Berserker = ("berserker", "Berserker"),
        Leech = ("leech", "Leech"),
        Armoured = ("armoured", "Armoured"),
        Hexer = ("hexer", "Hexer"),
        Thorned = ("thorned", "Thorned"),
        Undying = ("undying", "Undying"),
    }
}

named_enum! {
    /// What a Rare or better weapon does in a hero's hands.
    pub enum Property {
        Bleed = ("bleed", "Bleed"),
        LifeSteal = ("life_steal", "Life steal"),
        Stun = ("stun", "Stun"),
        Keen = ("keen", "Keen"),
        Piercing = ("piercing", "Piercing"),
        TrueAim = ("true_aim", "True aim"),
        Executioner = ("executioner", "Executioner"),
        Vengeful = ("vengeful", "Vengeful"),
        Warding = ("warding", "Warding"),
        Kindling = ("kindling", "Kindling"),
        Mending = ("mending", "Mending"),
        Swift = ("swift", "Swift"),
    }
}

/// Stored as its slug, which no two effects share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Effect {
    Ability(Ability),
    Behaviour(Behaviour),
    Property(Property),
}

impl Effect {
    const COUNT: usize = Ability::ALL.len() + Behaviour::ALL.len() + Property::ALL.len();

    /// Abilities, then behaviours, then properties.
    pub const ALL: [Self; Self::COUNT] = {
        let behaviours = Ability::ALL.len();
        let properties = behaviours + Behaviour::ALL.len();
        let mut all = [Self::Ability(Ability::ShieldBash); Self::COUNT];
        let mut index = 0;
        while index < Self::COUNT {
            all[index] = if index < behaviours {
                Self::Ability(Ability::ALL[index])
            } else if index < properties {
                Self::Behaviour(Behaviour::ALL[index - behaviours])
            } else {
                Self::Property(Property::ALL[index - properties])
            };
            index += 1;
        }
        all
    };

    pub fn slug(self) -> &'static str {
        match self {
            Self::Ability(ability) => ability.slug(),
            Self::Behaviour(behaviour) => behaviour.slug(),
            Self::Property(property) => property.slug(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ability(ability) => ability.label(),
            Self::Behaviour(behaviour) => behaviour.label(),
            Self::Property(property) => property.label(),
        }
    }

    pub fn family(self) -> &'static str {
        match self {
            Self::Ability(_) => "Ability",
            Self::Behaviour(_) => "Behaviour",
            Self::Property(_) => "Property",
        }
    }

    /// The kind of entry that it works on.
    pub fn suits(self) -> Kind {
        match self {
            Self::Ability(_) => Kind::Hero,
            Self::Behaviour(_) => Kind::Enemy,
            Self::Property(_) => Kind::Weapon,
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("no ability, behaviour or property has that slug")]
pub struct UnknownEffect;

impl FromStr for Effect {
    type Err = UnknownEffect;

    fn from_str(slug: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|effect| effect.slug() == slug).ok_or(UnknownEffect)
    }
}

impl TryFrom<String> for Effect {
    type Error = UnknownEffect;

    fn try_from(slug: String) -> Result<Self, Self::Error> {
        slug.parse()
    }
}

impl From<Effect> for &'static str {
    fn from(effect: Effect) -> Self {
        effect.slug()
    }
}
