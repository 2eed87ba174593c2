//! One of the files to import, and which part of a world it holds.

use serde_json::Value;

use super::json;
use crate::codex::editing::is_misspelling;
use crate::rules::realm::words::{clean, key};

/// The key that marks an export. Its value is the format.
pub const EXPORT_KEY: &str = "emberwake_realm";

const NAMES: [(&str, Role); 7] = [
    ("Weapons", Role::Weapons),
    ("Armors", Role::Armours),
    ("Armours", Role::Armours),
    ("Locations", Role::Locations),
    ("Bosses", Role::Bosses),
    ("Map", Role::Map),
    ("world", Role::Export),
];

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
    pub fn of(file_name: &str) -> Option<Self> {
        let stem = stem(file_name)?;
        NAMES.iter().find(|(name, _)| key(name) == stem).map(|(_, role)| *role)
    }

    /// The role that a file would have but for a slip in its name, and the name meant.
    pub fn like(file_name: &str) -> Option<(Self, String)> {
        let stem = stem(file_name)?;
        let (name, role) = NAMES.iter().find(|(name, _)| is_misspelling(&stem, &key(name)))?;
        Some((*role, format!("{name}.json")))
    }
}

/// Notepad may have added `.txt`.
fn stem(file_name: &str) -> Option<String> {
    file_name.trim().to_lowercase().trim_end_matches(".txt").strip_suffix(".json").map(key)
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
