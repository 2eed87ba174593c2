//! A world in files: our own export, or the five files of the Streamlabs chat script.

mod export;
mod fitting;
mod folder;
mod json;
mod kinds;
mod report;
mod rows;
mod script;
#[cfg(test)]
mod tests;

pub use export::export;
pub use folder::gather;
use report::Report;
use serde_json::Value;

use crate::rules::realm::World;
use crate::rules::realm::words::{clean, key};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Weapons,
    Armours,
    Locations,
    Bosses,
    Map,
    Export,
}

pub struct File {
    name: String,
    role: Role,
    json: Result<Value, String>,
}

#[derive(Debug)]
pub struct Import {
    pub world: World,
    /// What was decided where the files are silent.
    pub notes: Vec<String>,
}

impl Role {
    /// Notepad may have added `.txt`.
    fn of(file_name: &str) -> Option<Self> {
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
    fn new(name: &str, bytes: &[u8]) -> Self {
        let json = json::parse(bytes);
        let is_export = json.as_ref().is_ok_and(export::is_export);
        let role = Role::of(name).filter(|_| !is_export).unwrap_or(Role::Export);
        Self { name: clean(name), role, json }
    }
}

/// The world that the files make of `present`, or every flaw with its file and position.
pub fn read(files: &[File], present: &World) -> Result<Import, Vec<String>> {
    let mut report = Report::default();
    let world = match files {
        [file] if file.role == Role::Export => export::read(file, present, &mut report),
        _ => script::read(files, present, &mut report),
    };
    report.conclude(world)
}
