//! Logging in and out.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use time::Duration;
use tower_sessions::Session;

use super::credentials::{self, LOGINS_TO_ACCOUNT, Proof};
use super::{Done, Onward, Refused, password};
use crate::runs::handover;
use crate::web::extract::{Form, Query};
use crate::web::throttle::Throttle;
use crate::web::{ClientAddress, Error, Faults, Page, PlayerId, Result, Site, html};

const PER_ADDRESS: Throttle =
    Throttle { what: "failed logins from this address", limit: 60, window: Duration::minutes(10) };
const DONE: [(&str, &str); 3] = [
    ("reset", "Your password has been changed. Log in with the new one."),
    ("everywhere", "You are logged out on every device."),
    ("deleted", "Your account has been deleted."),
];

#[derive(Template)]
#[template(path = "accounts/login.html")]
struct LoginPage<'a> {
    page: Page,
    login: &'a str,
    faults: Faults,
    next: &'a str,
    done: Option<&'static str>,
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
    password_hash: String,
    banned: bool,
}

pub(super) async fn form(
    page: Page,
    Query(onward): Query<Onward>,
    Query(done): Query<Done>,
) -> Result<Response> {
    let (next, done) = (onward.path(), done.words(&DONE));
    if page.account_name().is_some() && done.is_none() {
        return Ok(Redirect::to(next).into_response());
    }
    Ok(html(&LoginPage { page, login: "", faults: Faults::default(), next, done }).into_response())
}

pub(super) async fn submit(
    State(site): State<Site>,
    page: Page,
    session: Session,
    client: ClientAddress,
    Query(in_address): Query<Onward>,
    Form(Credentials { login, password, onward }): Form<Credentials>,
) -> Response {
    let onward = onward.or(in_address);
    let next = onward.path();
    let log_in = async {
        let proof = authenticate(&site, &login, &password, client).await?;
        let must_choose = match page.player.as_ref().filter(|player| player.is_guest()) {
            Some(guest) => handover::bequeath(&site, guest.id, proof.player).await?,
            None => false,
        };
        proof.sign_in(&site, &session).await?;
        Ok::<_, Refused>(if must_choose { "/login/heroes" } else { next })
    };
    match log_in.await {
        Ok(path) => Redirect::to(path).into_response(),
        Err(refused) => {
            let faults = refused.faults();
            refused.shown_on(&LoginPage { page, login: &login, faults, next, done: None })
        }
    }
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
) -> Result<Proof> {
    let key = credentials::login_key(login);
    PER_ADDRESS.attempt(site, client).await?;
    LOGINS_TO_ACCOUNT.attempt(site, &key).await?;
    let mut found = None;
    for candidate in candidates(site, &key).await? {
        let hash = candidate.as_ref().map(|candidate| candidate.password_hash.as_str());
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
    // Anyone can claim an address and log in by it, which must not wipe out guesses at its holder.
    if key.contains('@') {
        LOGINS_TO_ACCOUNT.forgive(site, &key).await?;
    } else {
        LOGINS_TO_ACCOUNT.reset(site, &key).await?;
    }
    Ok(Proof { player: account.id, hash: account.password_hash })
}

/// A name has one slot to check. An address always has two: its confirmed holder and its newest
/// claimant. Were the holder to shut the claimant out, signing up would show who has an account.
async fn candidates(site: &Site, key: &str) -> Result<Vec<Option<Candidate>>> {
    let rows = sqlx::query_as!(
        Candidate,
        r#"select distinct on (email_confirmed) id, password_hash as "password_hash!", banned
           from players where name_key = $1 or email = $1
           order by email_confirmed desc, coalesce(email_changed_at, created_at) desc, id desc"#,
        key,
    )
    .fetch_all(&site.db)
    .await?;
    let mut slots: Vec<_> = rows.into_iter().map(Some).collect();
    slots.resize_with(if key.contains('@') { 2 } else { 1 }, || None);
    Ok(slots)
}
