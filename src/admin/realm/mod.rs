//! Running the Realm and editing its world, with forms or with files.

pub mod changes;
mod chart;
mod edit;
mod editor;
pub mod files;
mod form;
mod input;
mod looks;
mod map;
mod overview;
mod parts;
mod values;

use axum::routing::{get, post};
pub use editor::Editor;

const DONE: [(&str, &str); 3] = [
    ("saved", "Saved. The Realm is running with it now."),
    ("unchanged", "Nothing was different, so nothing was saved."),
    ("called", "The boss is back."),
];

pub(super) fn routes() -> crate::admin::Routes {
    vec![
        ("/admin/realm", get(overview::show)),
        ("/admin/realm/opening", post(overview::set_opening)),
        ("/admin/realm/call", post(overview::call_boss)),
        ("/admin/realm/export", get(overview::export)),
        ("/admin/realm/map", get(map::show).post(map::paint)),
        ("/admin/realm/{section}", get(edit::show_section).post(edit::save_section)),
        ("/admin/realm/{section}/new", get(edit::blank).post(edit::add)),
        ("/admin/realm/{section}/edit/{key}", get(edit::show).post(edit::save)),
    ]
}
