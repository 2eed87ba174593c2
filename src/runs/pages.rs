//! A run's page, and the plain forms that play it with scripts off.

use askama::Template;
use axum::Extension;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use tower_sessions::Session;
use uuid::Uuid;

use super::log::{self, Event};
use super::start::{self, NewRun};
use super::{Engine, Run, advance, stage};
use crate::web::extract::{Form, Path, parse_json};
use crate::web::{ClientAddress, Page, Player, Result, Visitor, guest, html};

const STEPS_IN_LOG: i32 = 20;

#[derive(Template)]
#[template(path = "runs/run.html")]
struct RunPage<'a> {
    page: Page,
    run: &'a Run,
    stage: String,
    entity_tag: String,
    events: Vec<Event>,
    refusal: &'a str,
    /// Its full address, to share.
    link: String,
}

#[derive(Template)]
#[template(path = "runs/abandon.html")]
struct AbandonPage {
    page: Page,
    run: Run,
}

#[derive(Deserialize)]
pub struct Turn {
    version: i64,
    /// As JSON, so that one form serves every game.
    action: String,
}

pub async fn start(
    Extension(engine): Extension<Engine>,
    Visitor(player): Visitor,
    session: Session,
    client: ClientAddress,
    Form(fields): Form<Vec<(String, String)>>,
) -> Result<Redirect> {
    let request = NewRun::from_form(fields)?;
    let player = match player {
        Some(player) => player,
        None => guest::admit(&engine, &session, client).await?,
    };
    let run = match start::start(&engine, &player, &request).await {
        Ok((run, _)) => run,
        // Most likely a double click: the first has already started the run.
        Err(error) if error.status == StatusCode::CONFLICT => {
            engine.live_in(player.id, request.game(&engine)?.slug).await?.ok_or(error)?
        }
        Err(error) => return Err(error),
    };
    Ok(Redirect::to(&run.path()))
}

pub async fn show(
    Extension(engine): Extension<Engine>,
    page: Page,
    Path(id): Path<Uuid>,
) -> Result<Html<String>> {
    draw(&engine, page, id, "").await
}

pub async fn act(
    Extension(engine): Extension<Engine>,
    player: Player,
    page: Page,
    Path(id): Path<Uuid>,
    Form(turn): Form<Turn>,
) -> Result<Response> {
    match advance::act(&engine, &player, id, turn.version, parse_json(turn.action.as_bytes())?)
        .await
    {
        Ok((run, _)) => Ok(Redirect::to(&run.path()).into_response()),
        Err(error)
            if matches!(error.status, StatusCode::CONFLICT | StatusCode::UNPROCESSABLE_ENTITY) =>
        {
            Ok(error.shown_on(draw(&engine, page, id, &error.detail).await?))
        }
        Err(error) => Err(error),
    }
}

pub async fn confirm_abandon(
    Extension(engine): Extension<Engine>,
    player: Player,
    page: Page,
    Path(id): Path<Uuid>,
) -> Result<Response> {
    let run = advance::owned(&engine, &player, id).await?;
    if !run.is_live() {
        return Ok(Redirect::to(&run.path()).into_response());
    }
    Ok(html(&AbandonPage { page, run }).into_response())
}

pub async fn abandon(
    Extension(engine): Extension<Engine>,
    player: Player,
    Path(id): Path<Uuid>,
) -> Result<Redirect> {
    let run = advance::owned(&engine, &player, id).await?;
    let lobby = format!("/play/{}", run.game.slug);
    if run.is_live() {
        advance::abandon(&engine, run).await?;
    }
    Ok(Redirect::to(&lobby))
}

async fn draw(engine: &Engine, page: Page, id: Uuid, refusal: &str) -> Result<Html<String>> {
    let run = advance::open(engine, id).await?;
    let viewer = page.player.as_ref();
    run.check_visible_to(viewer)?;
    let (stage, entity_tag) = (stage::draw(engine, &run, viewer).await?, run.entity_tag(viewer));
    let events = log::events(engine, id, run.version - STEPS_IN_LOG, run.version).await?;
    html(&RunPage {
        page,
        run: &run,
        stage,
        entity_tag,
        events,
        refusal,
        link: engine.settings.link(&run.path()),
    })
}
