//! What a player can choose.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::rules::named::named_enum;

/// A `target` is a place in the view's `foes`, or in its `heroes` for a heal. Left out, it is the
/// first foe standing, or the healer.
// The empty braces make serde refuse stray fields, which it ignores on a unit variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = DuelAction)]
pub enum Action {
    /// Stands up to a new foe in `basic`, and plays the first round.
    Fight {},
    Flee {},
    /// Plays rounds of `basic` until someone falls.
    Finish {},
    Attack {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<usize>,
    },
    Block {},
    Fireball {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<usize>,
    },
    Heal {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<usize>,
    },
    HealthPotion {},
    MagicPotion {},
    /// Takes back the first hero's order in `party`.
    Undo {},
    Next {},
    Prize {
        prize: Prize,
    },
}

named_enum! {
    #[schema(as = DuelPrize)]
    pub enum Prize {
        Strength = ("strength", "Strength"),
        Defence = ("defence", "Defence"),
        MaxHp = ("max_hp", "Max HP"),
        MaxMp = ("max_mp", "Max MP"),
        HealthPotion = ("health_potion", "HP potion"),
        MagicPotion = ("magic_potion", "MP potion"),
    }
}
