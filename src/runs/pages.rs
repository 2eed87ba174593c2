//! A run's page, and the plain forms that play it with scripts off.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use tower_sessions::Session;
use uuid::Uuid;

use super::log::{self, Event};
use super::start::{self, NewRun};
use super::{Run, engine, stage};
use crate::web::extract::{Form, Path, parse_json};
use crate::web::{ClientAddress, Page, Player, Result, Site, Visitor, guest, html};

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
    State(site): State<Site>,
    Visitor(player): Visitor,
    session: Session,
    client: ClientAddress,
    Form(fields): Form<Vec<(String, String)>>,
) -> Result<Redirect> {
    let request = NewRun::from_form(fields)?;
    let player = match player {
        Some(player) => player,
        None => guest::admit(&site, &session, client).await?,
    };
    let run = match start::start(&site, &player, &request).await {
        Ok((run, _)) => run,
        // Most likely a double click: the first has already started the run.
        Err(error) if error.status == StatusCode::CONFLICT => {
            Run::live_in(&site, player.id, request.game()?.slug).await?.ok_or(error)?
        }
        Err(error) => return Err(error),
    };
    Ok(Redirect::to(&run.path()))
}

pub async fn show(
    State(site): State<Site>,
    page: Page,
    Path(id): Path<Uuid>,
) -> Result<Html<String>> {
    draw(&site, page, id, "").await
}

pub async fn act(
    State(site): State<Site>,
    player: Player,
    page: Page,
    Path(id): Path<Uuid>,
    Form(turn): Form<Turn>,
) -> Result<Response> {
    match engine::act(&site, &player, id, turn.version, parse_json(turn.action.as_bytes())?).await {
        Ok((run, _)) => Ok(Redirect::to(&run.path()).into_response()),
        Err(error)
            if matches!(error.status, StatusCode::CONFLICT | StatusCode::UNPROCESSABLE_ENTITY) =>
        {
            Ok(error.shown_on(draw(&site, page, id, &error.detail).await?))
        }
        Err(error) => Err(error),
    }
}

pub async fn confirm_abandon(
    State(site): State<Site>,
    player: Player,
    page: Page,
    Path(id): Path<Uuid>,
) -> Result<Response> {
    let run = engine::owned(&site, &player, id).await?;
    if !run.is_live() {
        return Ok(Redirect::to(&run.path()).into_response());
    }
    Ok(html(&AbandonPage { page, run }).into_response())
}

pub async fn abandon(
    State(site): State<Site>,
    player: Player,
    Path(id): Path<Uuid>,
) -> Result<Redirect> {
    let run = engine::owned(&site, &player, id).await?;
    let lobby = format!("/play/{}", run.game.slug);
    if run.is_live() {
        engine::abandon(&site, run).await?;
    }
    Ok(Redirect::to(&lobby))
}

async fn draw(site: &Site, page: Page, id: Uuid, refusal: &str) -> Result<Html<String>> {
    let run = engine::open(site, id).await?;
    let viewer = page.player.as_ref();
    run.check_visible_to(viewer)?;
    let (stage, entity_tag) = (stage::draw(site, &run, viewer).await?, run.entity_tag(viewer));
    let events = log::events(site, id, run.version - STEPS_IN_LOG, run.version).await?;
    html(&RunPage {
        page,
        run: &run,
        stage,
        entity_tag,
        events,
        refusal,
        link: site.settings.link(&run.path()),
    })
}
