//! Following the link that resets a password.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use sqlx::{Connection, PgConnection};
use time::Duration;

use super::links::{self, Link};
use super::{Purpose, Refused, address, credentials};
use crate::web::extract::{Form, Path};
use crate::web::throttle::Throttle;
use crate::web::{Faults, Page, PlayerId, Result, Site, html};

const TRIES: Throttle =
    Throttle { what: "tries at a new password", limit: 20, window: Duration::minutes(10) };

#[derive(Template)]
#[template(path = "accounts/reset.html")]
struct ResetPage {
    page: Page,
    name: String,
    faults: Faults,
}

#[derive(Deserialize)]
pub struct NewPassword {
    #[serde(default)]
    password: String,
}

/// Spends nothing, since mail scanners fetch links before the reader does.
pub async fn form(
    State(site): State<Site>,
    page: Page,
    Path(token): Path<String>,
) -> Result<Html<String>> {
    let Link { name, .. } = links::find(&site.db, &site, Purpose::Reset, &token).await?;
    html(&ResetPage { page, name, faults: Faults::default() })
}

pub async fn submit(
    State(site): State<Site>,
    page: Page,
    Path(token): Path<String>,
    Form(typed): Form<NewPassword>,
) -> Result<Response> {
    let Link { player, name, .. } = links::find(&site.db, &site, Purpose::Reset, &token).await?;
    Ok(match reset(&site, player, &token, &typed.password).await {
        Ok(()) => Redirect::to("/login?done=reset").into_response(),
        Err(refused) => refused.shown_on(&ResetPage { page, name, faults: refused.faults() }),
    })
}

async fn reset(site: &Site, player: PlayerId, token: &str, typed: &str) -> Result<(), Refused> {
    TRIES.attempt(site, player).await?;
    let hash = credentials::accept(site, player, typed).await?;
    let mut tx = site.db.begin().await?;
    let link = links::spend(&mut tx, site, Purpose::Reset, token).await?;
    if link.sent_to.is_some() && site.settings.confirms_addresses() {
        confirm_if_free(&mut tx, site, &link).await?;
    }
    credentials::replace(&mut tx, site, player, &hash).await?;
    tx.commit().await?;
    Ok(credentials::lift_throttles(site, player).await?)
}

/// A mailed link proves the address as well, unless another account has confirmed it meanwhile.
async fn confirm_if_free(tx: &mut PgConnection, site: &Site, link: &Link) -> Result<()> {
    let mut attempt = tx.begin().await?;
    match address::set(&mut attempt, site, link.player, &link.email, true).await {
        Ok(()) => Ok(attempt.commit().await?),
        Err(error) if error.status == StatusCode::CONFLICT => Ok(attempt.rollback().await?),
        Err(error) => Err(error),
    }
}
