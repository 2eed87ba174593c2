//! The audit log, which is the admin's front page.

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use axum::routing::get;
use serde::Deserialize;

use crate::audit;
use crate::web::extract::Query;
use crate::web::{Page, Result, Site, html};

const PER_PAGE: usize = 50;

pub(super) fn routes() -> super::routes::Routes {
    vec![("/admin", get(show))]
}

#[derive(Template)]
#[template(path = "admin/log.html")]
struct LogPage {
    page: Page,
    entries: Vec<audit::Entry>,
}

#[derive(Deserialize)]
struct Paging {
    before: Option<i64>,
}

async fn show(
    State(site): State<Site>,
    page: Page,
    Query(paging): Query<Paging>,
) -> Result<Html<String>> {
    html(&LogPage { page, entries: audit::latest(&site, paging.before, PER_PAGE).await? })
}
