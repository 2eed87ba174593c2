//! A world in files: our own export, or the five files of the Streamlabs chat script.

mod export;
mod file;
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
use file::{File, Role};
pub use folder::gather;
use report::{Import, Report};

use crate::rules::realm::World;

/// The world that the files make of `present`, or every flaw with its file and position.
pub fn read(files: &[File], present: &World) -> Result<Import, Vec<String>> {
    let mut report = Report::default();
    let world = match files {
        [file] if file.role == Role::Export => export::read(file, present, &mut report),
        _ => script::read(files, present, &mut report),
    };
    report.conclude(world)
}
