//! Changing the world, whether from a form or from a file.

pub mod changes;
mod editor;
pub mod looks;
pub mod tiles;
pub mod values;

pub use editor::Editor;
