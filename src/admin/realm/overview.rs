//! The Realm's front page: opening hours, bosses and the export.

use askama::Template;
use axum::Extension;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::map_preview::{MapPreview, Mark};
use super::notices::DONE;
use crate::accounts::Done;
use crate::realm::editing::Editor;
use crate::realm::{Realm, files};
use crate::rules::realm::globals::Opening;
use crate::rules::realm::view::View;
use crate::rules::realm::words::span;
use crate::rules::realm::world::Section;
use crate::twitch;
use crate::web::extract::{Form, Query};
use crate::web::{Admin, Error, Page, Result, html};

#[derive(Template)]
#[template(path = "admin/realm/overview.html")]
struct Overview {
    page: Page,
    view: View,
    chart: MapPreview,
    opening: Opening,
    /// None without Twitch.
    is_stream_live: Option<bool>,
    twitch_refusal: Option<String>,
    /// What this admin chose, when someone else got there first.
    refused: Option<Opening>,
    done: Option<&'static str>,
}

impl Overview {
    async fn load(realm: &Realm, page: Page) -> Result<Self> {
        let current = realm.current().await?;
        Ok(Self {
            page,
            view: realm.view(None, 0).await?,
            chart: MapPreview::of(&current.world),
            opening: current.opening,
            is_stream_live: realm.site.settings.twitch.as_ref().map(|_| current.is_stream_live),
            twitch_refusal: twitch::refusal(&realm.site).await?,
            refused: None,
            done: None,
        })
    }

    fn is_chosen(&self, opening: &Opening) -> bool {
        self.refused.unwrap_or(self.opening) == *opening
    }
}

pub async fn show(
    Extension(realm): Extension<Realm>,
    page: Page,
    Query(done): Query<Done>,
) -> Result<Html<String>> {
    html(&Overview { done: done.words(&DONE), ..Overview::load(&realm, page).await? })
}

#[derive(Deserialize)]
pub struct Hours {
    opening: Opening,
    was: Opening,
}

pub async fn set_opening(
    Extension(realm): Extension<Realm>,
    Admin(admin): Admin,
    page: Page,
    Form(Hours { opening, was }): Form<Hours>,
) -> Result<Response> {
    let editor = Editor::open(&realm, &admin.name).await?;
    if editor.current.opening == opening {
        return Ok(Redirect::to("/admin/realm?done=unchanged").into_response());
    }
    if editor.current.opening != was {
        drop(editor);
        let overview = Overview { refused: Some(opening), ..Overview::load(&realm, page).await? };
        return Ok((StatusCode::CONFLICT, html(&overview)?).into_response());
    }
    editor.set_opening(opening).await?;
    Ok(Redirect::to("/admin/realm?done=saved").into_response())
}

#[derive(Deserialize)]
pub struct Call {
    boss: String,
}

pub async fn call_boss(
    Extension(realm): Extension<Realm>,
    Admin(admin): Admin,
    Form(call): Form<Call>,
) -> Result<Redirect> {
    if Editor::open(&realm, &admin.name).await?.call_boss(&call.boss).await? {
        return Ok(Redirect::to("/admin/realm?done=called"));
    }
    Err(Error::conflict("That boss is back already, or is no longer in the world."))
}

pub async fn export(Extension(realm): Extension<Realm>) -> Result<Response> {
    let text = files::export(&realm.current().await?.world)?;
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"world.json\""),
    ];
    Ok((headers, text).into_response())
}
