//! Changing one's password.

use askama::Template;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use tower_sessions::Session;

use crate::accounts::Refused;
use crate::accounts::credentials::{self, VerifiedPassword};
use crate::web::extract::Form;
use crate::web::{Faults, Member, Page, Result, Site, html};

#[derive(Template)]
#[template(path = "accounts/change_password.html")]
struct PasswordPage {
    page: Page,
    member: Member,
    faults: Faults,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Passwords {
    current: String,
    password: String,
}

pub async fn form(member: Member, page: Page) -> Result<Html<String>> {
    html(&PasswordPage { page, member, faults: Faults::default() })
}

pub async fn submit(
    State(site): State<Site>,
    member: Member,
    page: Page,
    session: Session,
    Form(typed): Form<Passwords>,
) -> Response {
    let change = async {
        let verified = VerifiedPassword::verify(&site, member.id, &typed.current).await?;
        let hash = credentials::accept(&site, member.id, &typed.password).await?;
        let mut tx = site.db.begin().await?;
        verified.lock_account(&mut *tx).await?;
        credentials::replace(&mut tx, &site, member.id, &hash).await?;
        tx.commit().await?;
        // This login ended with the rest, so a copy of its cookie is worthless too.
        Ok::<_, Refused>(VerifiedPassword { hash, ..verified }.sign_in(&site, &session).await?)
    };
    match change.await {
        Ok(()) => Redirect::to("/account?done=password").into_response(),
        Err(refused) => refused.shown_on(&PasswordPage { page, member, faults: refused.faults() }),
    }
}
