//! What the admin's pages call a player.

use crate::web::PlayerId;

/// Guests have no name of their own.
pub fn label(id: PlayerId, name: Option<&str>) -> String {
    name.map_or_else(|| format!("Guest {id}"), str::to_owned)
}
