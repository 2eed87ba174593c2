//! Logging in and out.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use time::Duration;
use tower_sessions::Session;

use super::username::Username;
use super::{Onward, password};
use crate::runs::handover;
use crate::web::extract::{Form, Query};
use crate::web::throttle::Throttle;
use crate::web::{ClientAddress, Error, Faults, Page, PlayerId, Result, Site, html, session};

const WINDOW: Duration = Duration::minutes(10);
const PER_ACCOUNT: Throttle =
    Throttle { what: "failed logins to this account", limit: 10, window: WINDOW };
const PER_ADDRESS: Throttle =
    Throttle { what: "failed logins from this address", limit: 60, window: WINDOW };

#[derive(Template)]
#[template(path = "accounts/login.html")]
struct LoginPage<'a> {
    page: Page,
    login: &'a str,
    faults: Faults,
    next: &'a str,
}

#[derive(Deserialize)]
pub(super) struct Credentials {
    #[serde(default)]
    login: String,
    #[serde(default)]
    password: String,
    #[serde(flatten)]
    onward: Onward,
}

struct Candidate {
    id: PlayerId,
    password_hash: Option<String>,
    banned: bool,
}

pub(super) async fn form(page: Page, Query(onward): Query<Onward>) -> Result<Response> {
    if page.account_name().is_some() {
        return Ok(Redirect::to(onward.path()).into_response());
    }
    Ok(html(&LoginPage { page, login: "", faults: Faults::default(), next: onward.path() })
        .into_response())
}

pub(super) async fn submit(
    State(site): State<Site>,
    page: Page,
    session: Session,
    client: ClientAddress,
    Query(in_address): Query<Onward>,
    Form(Credentials { login, password, onward }): Form<Credentials>,
) -> Result<Response> {
    let onward = onward.or(in_address);
    let account = match authenticate(&site, &login, &password, client).await {
        Ok(account) => account,
        Err(error) => {
            let faults = Faults::one("form", &error.detail);
            return Ok(error.shown_on(html(&LoginPage {
                page,
                login: &login,
                faults,
                next: onward.path(),
            })));
        }
    };
    let must_choose = match page.player.filter(|player| player.is_guest()) {
        Some(guest) => handover::bequeath(&site, guest.id, account).await?,
        None => false,
    };
    session::begin(&session, account).await?;
    Ok(Redirect::to(if must_choose { "/login/heroes" } else { onward.path() }).into_response())
}

pub(super) async fn log_out(session: Session) -> Result<Redirect> {
    session.flush().await?;
    Ok(Redirect::to("/"))
}

/// Says the same, and takes as long, whether or not the account exists.
async fn authenticate(
    site: &Site,
    login: &str,
    password: &str,
    client: ClientAddress,
) -> Result<PlayerId> {
    let key =
        if login.contains('@') { login.trim().to_lowercase() } else { Username::key_of(login) };
    PER_ADDRESS.attempt(site, client).await?;
    PER_ACCOUNT.attempt(site, &key).await?;
    let mut found = None;
    for candidate in candidates(site, &key).await? {
        let hash = candidate.as_ref().and_then(|candidate| candidate.password_hash.as_deref());
        if password::matches(site, password, hash).await? {
            found = found.or(candidate);
        }
    }
    let account =
        found.ok_or_else(|| Error::invalid("That name or address and password do not match."))?;
    if account.banned {
        return Err(Error::forbidden("This account has been banned."));
    }
    PER_ADDRESS.forgive(site, client).await?;
    PER_ACCOUNT.reset(site, &key).await?;
    Ok(account.id)
}

/// A name has one slot to check. An address always has two: its confirmed holder and its newest
/// claimant. Were the holder to shut the claimant out, signing up would show who has an account.
async fn candidates(site: &Site, key: &str) -> Result<Vec<Option<Candidate>>> {
    let rows = sqlx::query_as!(
        Candidate,
        "select distinct on (email_confirmed) id, password_hash, banned from players
         where name_key = $1 or email = $1
         order by email_confirmed desc, created_at desc, id desc",
        key,
    )
    .fetch_all(&site.db)
    .await?;
    let mut slots: Vec<_> = rows.into_iter().map(Some).collect();
    slots.resize_with(if key.contains('@') { 2 } else { 1 }, || None);
    Ok(slots)
}
