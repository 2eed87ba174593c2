//! Finding players, and acting on their accounts and scores.

mod actions;
mod detail;
mod list;

use std::num::NonZeroU32;

use axum::routing::{get, post};
use serde::Deserialize;

use crate::web::PlayerId;

const PER_PAGE: usize = 25;

pub(super) fn routes() -> super::routes::Routes {
    vec![
        ("/admin/players", get(list::show)),
        ("/admin/players/{id}", get(detail::show)),
        ("/admin/players/{id}/premium", post(actions::set_premium)),
        ("/admin/players/{id}/name", post(actions::rename)),
        ("/admin/players/{id}/ban", post(actions::set_ban)),
        ("/admin/players/{id}/reset-link", post(actions::issue_reset_link)),
        ("/admin/players/{id}/runs/{run}/strike", post(actions::set_strike)),
    ]
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Paging {
    page: Option<NonZeroU32>,
}

struct Pager {
    number: u32,
    has_more: bool,
}

impl Paging {
    /// One more than is shown, to learn whether another page follows.
    const LIMIT: i64 = PER_PAGE as i64 + 1;

    fn number(self) -> u32 {
        self.page.map_or(1, NonZeroU32::get)
    }

    fn offset(self) -> i64 {
        i64::from(self.number() - 1) * PER_PAGE as i64
    }

    fn trim<T>(self, rows: &mut Vec<T>) -> Pager {
        let has_more = rows.len() > PER_PAGE;
        rows.truncate(PER_PAGE);
        Pager { number: self.number(), has_more }
    }
}

/// Guests have no name of their own.
fn label(id: PlayerId, name: Option<&str>) -> String {
    name.map_or_else(|| format!("Guest {id}"), str::to_owned)
}
