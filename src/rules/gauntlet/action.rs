//! What a player can choose.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rules::named::named_enum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", try_from = "Posted")]
#[schema(as = GauntletAction)]
pub enum Action {
    Attack,
    Guard,
    Ability,
    Heal,
    Fireball,
    HealthPotion,
    MagicPotion,
    Retreat,
    Take,
    Keep,
    Boon { boon: Boon },
}

impl Action {
    /// The battle buttons, in the order that they are shown.
    pub const MOVES: [Self; 8] = [
        Self::Attack,
        Self::Guard,
        Self::Ability,
        Self::Heal,
        Self::Fireball,
        Self::HealthPotion,
        Self::MagicPotion,
        Self::Retreat,
    ];

    /// The choices after a win.
    pub const LOOT: [Self; 2] = [Self::Take, Self::Keep];

    /// Its `type` in JSON.
    pub fn slug(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Guard => "guard",
            Self::Ability => "ability",
            Self::Heal => "heal",
            Self::Fireball => "fireball",
            Self::HealthPotion => "health_potion",
            Self::MagicPotion => "magic_potion",
            Self::Retreat => "retreat",
            Self::Take => "take",
            Self::Keep => "keep",
            Self::Boon { .. } => "boon",
        }
    }
}

named_enum! {
    /// A gift chosen at camp.
    #[schema(as = GauntletBoon)]
    pub enum Boon {
        Hp = ("hp", "Vigour"),
        Attack = ("attack", "Might"),
        Defence = ("defence", "Footwork"),
        Speed = ("speed", "Haste"),
        MaxMp = ("max_mp", "Insight"),
        HealthPotion = ("health_potion", "Health potion"),
        MagicPotion = ("magic_potion", "Magic potion"),
    }
}

/// Actions are read through this, as serde ignores stray fields on a tagged enum's unit variants.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an action such as {\"type\": \"attack\"}")]
struct Posted {
    r#type: String,
    #[serde(default, deserialize_with = "never_null")]
    boon: Option<Boon>,
}

fn never_null<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Boon>, D::Error> {
    Boon::deserialize(field).map(Some)
}

impl TryFrom<Posted> for Action {
    type Error = &'static str;

    fn try_from(posted: Posted) -> Result<Self, Self::Error> {
        match (posted.r#type.as_str(), posted.boon) {
            ("boon", Some(boon)) => Ok(Self::Boon { boon }),
            ("boon", None) => Err("missing field `boon`"),
            (_, Some(_)) => Err("unknown field `boon`"),
            (slug, None) => (Self::MOVES.into_iter().chain(Self::LOOT))
                .find(|action| action.slug() == slug)
                .ok_or("unknown type of action"),
        }
    }
}
