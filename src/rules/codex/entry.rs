//! One blueprint in the Codex.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Effect;
use crate::rules::battle;
use crate::rules::battle::stats::Stats;

pub const MAX_TIER: u8 = 5;
/// With base stats up to this, no number in a run can overflow.
pub const MAX_STAT: u64 = 9999;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Entry {
    /// Permanent: runs refer to entries by it.
    pub slug: String,
    pub kind: Kind,
    pub name: String,
    /// From 1 to 5. Heroes have none.
    pub tier: Option<u8>,
    pub premium: bool,
    #[serde(flatten)]
    pub stats: Stats,
    #[serde(flatten)]
    pub picture: Picture,
    pub lore: String,
    /// The slug of an ability, behaviour or property. One that suits another kind is ignored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub effect: Option<Effect>,
}

impl Entry {
    /// Its effect, if that suits it.
    pub fn working_effect(&self) -> Option<&'static battle::Effect> {
        self.effect.filter(|effect| effect.suits() == self.kind).map(Effect::definition)
    }

    /// Whether it is open to a free hero of level 1.
    pub fn is_starter(&self) -> bool {
        !self.premium && self.tier <= Some(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Hero,
    Enemy,
    Weapon,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Hero, Self::Enemy, Self::Weapon];

    pub fn slug(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Enemy => "enemy",
            Self::Weapon => "weapon",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Hero => "Hero",
            Self::Enemy => "Enemy",
            Self::Weapon => "Weapon",
        }
    }
}

/// An icon filled with a gradient of two `#rrggbb` colours, or an upload shown in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Picture {
    pub icon: String,
    pub colour_top: String,
    pub colour_bottom: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
}
