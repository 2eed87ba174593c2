//! What the Realm's queries share.

use serde::Serialize;

/// A row of `players`. The rules' `PlayerId` is a row of `realm_players`.
pub(super) type AccountId = crate::web::PlayerId;

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the rules' state is plain data")
}
