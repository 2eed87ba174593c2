//! Running the Realm and editing its world, with forms.

mod edit;
mod form;
mod history;
mod input;
mod map;
mod map_preview;
mod notices;
mod overview;
mod parts;

use axum::routing::{get, post};

pub(super) fn routes() -> crate::admin::routes::Routes {
    vec![
        ("/admin/realm", get(overview::show)),
        ("/admin/realm/opening", post(overview::set_opening)),
        ("/admin/realm/call", post(overview::call_boss)),
        ("/admin/realm/export", get(overview::export)),
        ("/admin/realm/history", get(history::list)),
        ("/admin/realm/history/{revision}", get(history::preview).post(history::restore)),
        ("/admin/realm/map", get(map::show).post(map::paint)),
        ("/admin/realm/{section}", get(edit::show_section).post(edit::save_section)),
        ("/admin/realm/{section}/new", get(edit::blank).post(edit::add)),
        ("/admin/realm/{section}/edit/{key}", get(edit::show).post(edit::save)),
    ]
}
