//! Following the link that confirms an address. It needs no login and changes none.

use askama::Template;
use axum::extract::State;
use axum::response::{Html, Redirect};

use super::links::{self, Link};
use super::{Purpose, address};
use crate::web::extract::Path;
use crate::web::{Page, Result, Site, html};

#[derive(Template)]
#[template(path = "accounts/confirm.html")]
struct ConfirmPage {
    page: Page,
    link: Link,
}

#[derive(Template)]
#[template(path = "accounts/confirmed.html")]
struct ConfirmedPage {
    page: Page,
}

/// Spends nothing, since mail scanners fetch links before the reader does.
pub async fn form(
    State(site): State<Site>,
    page: Page,
    Path(token): Path<String>,
) -> Result<Html<String>> {
    let link = links::find(&site.db, &site, Purpose::Confirm, &token).await?;
    html(&ConfirmPage { page, link })
}

pub async fn submit(State(site): State<Site>, Path(token): Path<String>) -> Result<Redirect> {
    let mut tx = site.db.begin().await?;
    let link = links::spend(&mut tx, &site, Purpose::Confirm, &token).await?;
    let proven = link.sent_to.unwrap_or(link.email);
    address::set(&mut tx, &site, link.player, &proven, true).await?;
    tx.commit().await?;
    Ok(Redirect::to("/confirmed"))
}

pub async fn done(page: Page) -> Result<Html<String>> {
    html(&ConfirmedPage { page })
}
