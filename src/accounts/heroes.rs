//! The question asked when a guest with a living hero logs in to an account that has one too.

use askama::Template;
use axum::Extension;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use uuid::Uuid;

use crate::runs::Engine;
use crate::runs::handover::{self, Rivals};
use crate::web::extract::Form;
use crate::web::{Page, Player, Result, html};

#[derive(Template)]
#[template(path = "accounts/heroes.html")]
struct HeroesPage {
    page: Page,
    rivals: Rivals,
}

#[derive(Deserialize)]
pub struct Choice {
    keep: Uuid,
}

pub async fn ask(
    Extension(engine): Extension<Engine>,
    player: Player,
    page: Page,
) -> Result<Response> {
    Ok(match handover::next_rivals(&engine, player.id).await? {
        Some(rivals) => html(&HeroesPage { page, rivals }).into_response(),
        None => Redirect::to("/profile").into_response(),
    })
}

pub async fn choose(
    Extension(engine): Extension<Engine>,
    player: Player,
    Form(choice): Form<Choice>,
) -> Result<Redirect> {
    handover::keep(&engine, player.id, choice.keep).await?;
    Ok(Redirect::to("/login/heroes"))
}
