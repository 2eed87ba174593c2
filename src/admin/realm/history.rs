//! The world's revisions, and bringing one back.

use askama::Template;
use axum::Extension;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::notices::DONE;
use crate::accounts::Done;
use crate::realm::editing::history::{self, Record};
use crate::realm::editing::{Editor, changes};
use crate::realm::{Current, Realm};
use crate::rules::realm::World;
use crate::rules::realm::world::Section;
use crate::web::extract::{Form, Path, Query};
use crate::web::{Admin, Page, Result, html};

const PER_PAGE: usize = 20;

#[derive(Template)]
#[template(path = "admin/realm/history.html")]
struct HistoryPage {
    page: Page,
    records: Vec<Record>,
    current: i32,
    older: Option<i32>,
    done: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "admin/realm/restore.html")]
struct RestorePage {
    page: Page,
    revision: i32,
    current: i32,
    changes: Vec<String>,
    is_stale: bool,
    done: Option<&'static str>,
}

impl RestorePage {
    fn new(page: Page, current: &Current, revision: i32, world: &World) -> Self {
        let changes = changes::between(&current.world, world);
        Self { page, revision, current: current.revision, changes, is_stale: false, done: None }
    }
}

#[derive(Deserialize)]
pub struct Paging {
    before: Option<i32>,
}

#[derive(Deserialize)]
pub struct Confirmation {
    /// The revision that the preview was compared with.
    current: i32,
}

pub async fn list(
    Extension(realm): Extension<Realm>,
    page: Page,
    Query(paging): Query<Paging>,
    Query(done): Query<Done>,
) -> Result<Html<String>> {
    let mut records = history::list(&realm.site, paging.before, PER_PAGE + 1).await?;
    let older = (records.len() > PER_PAGE).then(|| records[PER_PAGE - 1].id);
    records.truncate(PER_PAGE);
    let current = realm.current().await?.revision;
    html(&HistoryPage { page, records, current, older, done: done.words(&DONE) })
}

pub async fn preview(
    Extension(realm): Extension<Realm>,
    page: Page,
    Path(revision): Path<i32>,
) -> Result<Html<String>> {
    let world = history::world(&realm.site, revision).await?;
    html(&RestorePage::new(page, &realm.current().await?, revision, &world))
}

pub async fn restore(
    Extension(realm): Extension<Realm>,
    Admin(admin): Admin,
    page: Page,
    Path(revision): Path<i32>,
    Form(shown): Form<Confirmation>,
) -> Result<Response> {
    let world = history::world(&realm.site, revision).await?;
    let editor = Editor::open(&realm, &admin.name).await?;
    // A second press finds nothing left to do, which is no conflict.
    if editor.current.revision != shown.current && *editor.current.world != world {
        let preview = RestorePage::new(page, &editor.current, revision, &world);
        let preview = html(&RestorePage { is_stale: true, ..preview })?;
        return Ok((StatusCode::CONFLICT, preview).into_response());
    }
    let done = if editor.restore(revision, &world).await? { "restored" } else { "unchanged" };
    Ok(Redirect::to(&format!("/admin/realm/history?done={done}")).into_response())
}
