//! What a walker can do.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Direction;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = VillageAction)]
pub enum Action {
    Step {
        direction: Direction,
    },
    /// Several steps, of which all are taken or none.
    Walk {
        steps: Steps,
    },
    // Serde would let a variant without braces carry unknown fields.
    NewVillage {},
}

impl Action {
    pub fn steps(&self) -> &[Direction] {
        match self {
            Self::Step { direction } => std::slice::from_ref(direction),
            Self::Walk { steps } => &steps.0,
            Self::NewVillage {} => &[],
        }
    }
}

/// Written as their initials, such as `nnew`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "String")]
#[schema(as = VillageSteps, value_type = String)]
pub struct Steps(pub Vec<Direction>);

impl TryFrom<String> for Steps {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let read = |letter: char| {
            let mut known = Direction::ALL.into_iter();
            known
                .find(|direction| direction.letter().eq_ignore_ascii_case(&letter))
                .ok_or_else(|| format!("steps are the letters n, e, s and w, not {letter:?}"))
        };
        let letters = typed.chars().filter(|letter| !letter.is_whitespace() && *letter != ',');
        letters.map(read).collect::<Result<_, _>>().map(Self)
    }
}

impl From<Steps> for String {
    fn from(steps: Steps) -> Self {
        steps.0.into_iter().map(Direction::letter).collect()
    }
}
