//! The record of what admins have done, which is also their front page.

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use axum::routing::get;
use serde::Deserialize;
use sqlx::PgExecutor;
use time::OffsetDateTime;

use crate::web::extract::Query;
use crate::web::{Page, Result, Site, html};

/// Stands in for an admin's name. No player can have it.
pub const COMMAND_LINE: &str = "(command line)";
const PER_PAGE: usize = 50;

pub(super) fn routes() -> super::Routes {
    vec![("/admin", get(show))]
}

/// Pass the transaction that does the deed. `action` is a sentence, such as "Banned Ada."
pub async fn record(
    db: impl PgExecutor<'_>,
    site: &Site,
    admin_name: &str,
    action: &str,
) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into admin_log (admin_name, action, created_at) values ($1, $2, $3)",
        admin_name,
        action,
        site.clock.now()
    )
    .execute(db)
    .await?;
    Ok(())
}

#[derive(Template)]
#[template(path = "admin/log.html")]
struct LogPage {
    page: Page,
    deeds: Vec<Deed>,
}

struct Deed {
    id: i64,
    admin_name: String,
    action: String,
    created_at: OffsetDateTime,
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
    let deeds = sqlx::query_as!(
        Deed,
        "select id, admin_name, action, created_at from admin_log where id < $1 order by id desc limit $2",
        paging.before.unwrap_or(i64::MAX),
        PER_PAGE as i64,
    )
    .fetch_all(&site.db)
    .await?;
    html(&LogPage { page, deeds })
}
