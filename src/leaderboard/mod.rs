//! The top ten, as a page and as JSON.

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::runs::games::GameKind;
use crate::runs::{Run, ranking};
use crate::web::error::Problem;
use crate::web::extract::Query;
use crate::web::{Page, Result, Site, api, html};

pub fn routes() -> Router<Site> {
    Router::new().route("/leaderboard", get(show))
}

pub fn api() -> api::Routes {
    api::Routes::new().routes(routes!(get_leaderboard))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Board {
    /// By default, `gauntlet`.
    game: Option<String>,
    /// By default, the game's first.
    variant: Option<String>,
}

impl Board {
    async fn top_ten(&self, site: &Site) -> Result<Vec<Run>> {
        let game = GameKind::named(self.game.as_deref())?;
        ranking::top_ten(site, game, game.variant(self.variant.as_deref())?).await
    }
}

#[derive(Template)]
#[template(path = "leaderboard/leaderboard.html")]
struct LeaderboardPage {
    page: Page,
    runs: Vec<Run>,
}

async fn show(
    State(site): State<Site>,
    page: Page,
    Query(board): Query<Board>,
) -> Result<Html<String>> {
    html(&LeaderboardPage { page, runs: board.top_ten(&site).await? })
}

#[derive(Serialize, ToSchema)]
struct Leaderboard {
    entries: Vec<Place>,
}

#[derive(Serialize, ToSchema)]
struct Place {
    rank: usize,
    player: String,
    score: u64,
    run: Uuid,
    #[serde(with = "time::serde::rfc3339::option")]
    ended_at: Option<OffsetDateTime>,
}

/// Read the top ten
#[utoipa::path(get, path = "/api/v1/leaderboard", tag = "leaderboard", params(Board), responses(
    (status = 200, description = "Best first. A tie goes to the run that ended first.", body = Leaderboard),
    (status = 422, description = "An unknown game or variant.", body = Problem, content_type = "application/problem+json"),
))]
async fn get_leaderboard(
    State(site): State<Site>,
    Query(board): Query<Board>,
) -> Result<Json<Leaderboard>> {
    let place = |(rank, run): (usize, Run)| Place {
        rank,
        player: run.player_name().to_owned(),
        score: run.score().unwrap_or_default(),
        run: run.id,
        ended_at: run.ended_at,
    };
    Ok(Json(Leaderboard { entries: (1..).zip(board.top_ten(&site).await?).map(place).collect() }))
}
