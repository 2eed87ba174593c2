//! One of the files to import, and which part of a world it holds.

use serde_json::Value;

use super::json;
use crate::rules::realm::words::{clean, key};

/// The key that marks an export. Its value is the format.
pub const EXPORT_KEY: &str = "emberwake_realm";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Weapons,
    Armours,
    Locations,
    Bosses,
    Map,
    Export,
}

pub struct File {
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) json: Result<Value, String>,
}

impl Role {
    /// Notepad may have added `.txt`.
    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.trim().to_lowercase();
        match key(name.trim_end_matches(".txt").strip_suffix(".json")?).as_str() {
            "weapons" => Some(Self::Weapons),
            "armors" | "armours" => Some(Self::Armours),
            "locations" => Some(Self::Locations),
            "bosses" => Some(Self::Bosses),
            "map" => Some(Self::Map),
            "world" => Some(Self::Export),
            _ => None,
        }
    }
}

impl File {
    /// An export may have any name.
    pub(super) fn new(name: &str, bytes: &[u8]) -> Self {
        let json = json::parse(bytes);
        let is_export = json.as_ref().is_ok_and(|json| json::field(json, EXPORT_KEY).is_some());
        let role = Role::of(name).filter(|_| !is_export).unwrap_or(Role::Export);
        Self { name: clean(name), role, json }
    }
}
