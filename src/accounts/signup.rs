//! The sign-up form.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use time::Duration;
use tower_sessions::Session;

use super::links::{self, Purpose};
use super::{Application, Onward, Refused};
use crate::web::extract::{Form, Query};
use crate::web::throttle::Throttle;
use crate::web::{ClientAddress, Faults, Page, PlayerId, Result, Site, html, session};

const SIGN_UPS: Throttle =
    Throttle { what: "sign-ups from this address", limit: 60, window: Duration::minutes(10) };

#[derive(Template)]
#[template(path = "accounts/signup.html")]
struct SignUpPage<'a> {
    page: Page,
    typed: &'a Application,
    faults: Faults,
    next: &'a str,
}

#[derive(Deserialize)]
pub(super) struct SignUp {
    #[serde(flatten)]
    application: Application,
    #[serde(flatten)]
    onward: Onward,
}

pub(super) async fn form(page: Page, Query(onward): Query<Onward>) -> Result<Response> {
    if page.account_name().is_some() {
        return Ok(Redirect::to(onward.path()).into_response());
    }
    let typed = &Application::default();
    Ok(html(&SignUpPage { page, typed, faults: Faults::default(), next: onward.path() })
        .into_response())
}

pub(super) async fn submit(
    State(site): State<Site>,
    page: Page,
    session: Session,
    client: ClientAddress,
    Query(in_address): Query<Onward>,
    Form(SignUp { application, onward }): Form<SignUp>,
) -> Result<Response> {
    let onward = onward.or(in_address);
    let guest = page.player.as_ref().filter(|player| player.is_guest()).map(|guest| guest.id);
    let next = onward.path();
    match sign_up(&site, &application, guest, client).await {
        Ok(player) => {
            session::begin(&session, player).await?;
            Ok(Redirect::to(next).into_response())
        }
        Err(refused) => {
            let faults = refused.faults();
            Ok(refused.shown_on(&SignUpPage { page, typed: &application, faults, next }))
        }
    }
}

async fn sign_up(
    site: &Site,
    application: &Application,
    guest: Option<PlayerId>,
    client: ClientAddress,
) -> Result<PlayerId, Refused> {
    SIGN_UPS.attempt(site, client).await?;
    let vetted = application.vet(site).await?;
    let address = vetted.email.as_str();
    let needs_letter = site.settings.confirms_addresses()
        && links::mailbox_has_room(site, address, Purpose::Confirm).await?;
    let mut tx = site.db.begin().await?;
    let player = vetted.store(&mut tx, site, false, guest).await?;
    if needs_letter {
        links::post(&mut tx, site, player, Purpose::Confirm, address).await?;
    }
    tx.commit().await?;
    Ok(player)
}
