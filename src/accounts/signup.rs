//! The sign-up form.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use time::Duration;
use tower_sessions::Session;

use super::{Application, Onward, Standing, create};
use crate::web::extract::{Form, Query};
use crate::web::throttle::Throttle;
use crate::web::{ClientAddress, Error, Faults, Page, Result, Site, html, session};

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
    let attempt = async {
        SIGN_UPS.attempt(&site, client).await?;
        create(&site, &application, Standing::default(), guest).await
    };
    let (error, faults) = match attempt.await {
        Ok(Ok(player)) => {
            session::begin(&session, player).await?;
            return Ok(Redirect::to(onward.path()).into_response());
        }
        Ok(Err(faults)) => (Error::invalid(faults.to_string()), faults),
        Err(error) => (error.clone(), Faults::one("form", error.detail)),
    };
    Ok(error.shown_on(html(&SignUpPage { page, typed: &application, faults, next: onward.path() })))
}
