//! Runs as JSON.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::engine::{self, StepResult};
use super::log::{self, Event};
use super::position::Choice;
use super::start::{self, NewRun};
use super::{Run, poll, stage};
use crate::rules::game::Achievement;
use crate::web::error::Problem;
use crate::web::extract::{Json, Path, Query};
use crate::web::{Player, Result, Site, Visitor};

#[derive(Serialize, ToSchema)]
#[schema(as = Run)]
pub struct RunReply {
    id: Uuid,
    game: &'static str,
    variant: String,
    /// Rises with every change. An action must name the version that it answers.
    version: i32,
    status: Liveness,
    /// Set once it is final: when the run ends by the rules or, in the Village, after 20 deliveries.
    score: Option<u64>,
    #[schema(value_type = super::games::AnyView)]
    view: Box<RawValue>,
    /// Empty for anyone but the run's player.
    actions: Vec<Choice>,
    events: Vec<Event>,
    /// Those that this action earned for the first time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    achievements: Vec<Achievement>,
    /// With `html=true`: the view as the run's page draws it.
    #[serde(skip_serializing_if = "Option::is_none")]
    html: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Liveness {
    Live,
    Ended,
}

#[derive(Serialize, ToSchema)]
pub struct LiveRuns {
    runs: Vec<RunReply>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Drawn {
    /// Add the `html` field.
    #[serde(default)]
    html: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Since {
    /// Give the events after this version, for 2,000 versions at most. By default, those of the latest.
    after: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    version: i64,
    /// One of the run's `actions`.
    #[schema(value_type = Object, example = json!({"type": "attack"}))]
    action: Value,
}

/// Start a run
#[utoipa::path(post, path = "/api/v1/runs", tag = "runs", security(("cookie" = [])), request_body = NewRun, responses(
    (status = 201, description = "The new run.", body = RunReply),
    (status = 401, description = "Not signed in.", body = Problem, content_type = "application/problem+json"),
    (status = 403, description = "The player may not use that hero or variant.", body = Problem, content_type = "application/problem+json"),
    (status = 409, description = "That game has a live run, named in `run`, or today's daily has been tried.", body = Problem, content_type = "application/problem+json"),
    (status = 422, description = "An unknown game, variant or hero.", body = Problem, content_type = "application/problem+json"),
))]
pub async fn start_run(
    State(site): State<Site>,
    player: Player,
    Json(request): Json<NewRun>,
) -> Result<Response> {
    let (run, news) = start::start(&site, &player, &request).await?;
    let location = [(header::LOCATION, format!("/api/v1/runs/{}", run.id))];
    Ok((StatusCode::CREATED, location, respond(&site, &run, Some(&player), news, false).await?)
        .into_response())
}

/// List my live runs
#[utoipa::path(get, path = "/api/v1/runs", tag = "runs", security(("cookie" = [])), responses(
    (status = 200, description = "One a game at most, without events.", body = LiveRuns),
    (status = 401, description = "Not signed in.", body = Problem, content_type = "application/problem+json"),
))]
pub async fn list_live_runs(
    State(site): State<Site>,
    player: Player,
) -> Result<axum::Json<LiveRuns>> {
    let mut runs = Vec::new();
    for run in Run::live(&site, player.id).await? {
        runs.push(reply(
            &engine::open(&site, run.id).await?,
            Some(&player),
            StepResult::default(),
        )?);
    }
    Ok(axum::Json(LiveRuns { runs }))
}

/// Read or poll a run
#[utoipa::path(get, path = "/api/v1/runs/{id}", tag = "runs", params(("id" = Uuid, Path), Since, Drawn), responses(
    (status = 200, description = "The run.", body = RunReply, headers(("ETag" = String))),
    (status = 304, description = "Nothing has changed since the `ETag` in `If-None-Match`."),
    (status = 403, description = "Its player has turned watching off, or it is a daily run of today.", body = Problem, content_type = "application/problem+json"),
    (status = 404, description = "No such run.", body = Problem, content_type = "application/problem+json"),
))]
pub async fn get_run(
    State(site): State<Site>,
    Visitor(viewer): Visitor,
    Path(id): Path<Uuid>,
    Query(since): Query<Since>,
    Query(drawn): Query<Drawn>,
    request: HeaderMap,
) -> Result<Response> {
    if let Some(known) = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok())
        && let Some(tag) = poll::unchanged(&site, id, viewer.as_ref(), known).await?
    {
        return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response());
    }
    let run = engine::open(&site, id).await?;
    run.check_visible_to(viewer.as_ref())?;
    let after = since.after.map_or(run.version - 1, |after| after.try_into().unwrap_or(i32::MAX));
    let events = log::events(&site, id, after, run.version).await?;
    respond(&site, &run, viewer.as_ref(), events.into(), drawn.html).await
}

/// Take an action
///
/// The reply is sent after the commit. A refusal changes nothing.
#[utoipa::path(post, path = "/api/v1/runs/{id}/actions", tag = "runs", security(("cookie" = [])),
    params(("id" = Uuid, Path), Drawn), request_body = Turn, responses(
    (status = 200, description = "The run, with this action's events.", body = RunReply),
    (status = 401, description = "Not signed in.", body = Problem, content_type = "application/problem+json"),
    (status = 403, description = "Someone else's run.", body = Problem, content_type = "application/problem+json"),
    (status = 409, description = "A stale version.", body = Problem, content_type = "application/problem+json"),
    (status = 422, description = "An illegal action.", body = Problem, content_type = "application/problem+json"),
    (status = 429, description = "Steps faster than anyone can walk.", body = Problem, content_type = "application/problem+json"),
))]
pub async fn take_action(
    State(site): State<Site>,
    player: Player,
    Path(id): Path<Uuid>,
    Query(drawn): Query<Drawn>,
    Json(turn): Json<Turn>,
) -> Result<Response> {
    let (run, news) = engine::act(&site, &player, id, turn.version, turn.action).await?;
    respond(&site, &run, Some(&player), news, drawn.html).await
}

/// Give up a run, for no score
#[utoipa::path(post, path = "/api/v1/runs/{id}/abandon", tag = "runs", security(("cookie" = [])),
    params(("id" = Uuid, Path)), responses(
    (status = 200, description = "The ended run.", body = RunReply),
    (status = 403, description = "Someone else's run.", body = Problem, content_type = "application/problem+json"),
    (status = 409, description = "It has already ended.", body = Problem, content_type = "application/problem+json"),
))]
pub async fn abandon_run(
    State(site): State<Site>,
    player: Player,
    Path(id): Path<Uuid>,
) -> Result<Response> {
    let (run, news) = engine::abandon(&site, engine::owned(&site, &player, id).await?).await?;
    respond(&site, &run, Some(&player), news, false).await
}

async fn respond(
    site: &Site,
    run: &Run,
    viewer: Option<&Player>,
    news: StepResult,
    drawn: bool,
) -> Result<Response> {
    let mut reply = reply(run, viewer, news)?;
    if drawn {
        reply.html = Some(stage::draw(site, run, viewer).await?);
    }
    Ok(([(header::ETAG, run.entity_tag(viewer))], axum::Json(reply)).into_response())
}

fn reply(run: &Run, viewer: Option<&Player>, news: StepResult) -> Result<RunReply> {
    let may_act = run.is_live() && run.belongs_to(viewer);
    Ok(RunReply {
        id: run.id,
        game: run.game.slug,
        variant: run.variant.clone(),
        version: run.version,
        status: if run.is_live() { Liveness::Live } else { Liveness::Ended },
        score: run.score(),
        view: run.position.view(&run.codex)?,
        actions: if may_act { run.position.choices(&run.codex)? } else { Vec::new() },
        events: news.events,
        achievements: news.achievements,
        html: None,
    })
}
