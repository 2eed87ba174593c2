//! Changing the world, whether from a form or from a file.

pub mod appearance;
pub mod changes;
mod editor;
pub mod history;
pub mod tiles;
pub mod values;

pub use editor::Editor;
