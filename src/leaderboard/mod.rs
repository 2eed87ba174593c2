//! The top ten, as a page and as JSON.

mod tabs;

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use time::macros::format_description;
use time::{Date, OffsetDateTime};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::runs::games::GameKind;
use crate::runs::ranking::{self, Board};
use crate::runs::{Run, daily};
use crate::web::error::Problem;
use crate::web::extract::Query;
use crate::web::{Error, Page, Result, Site, api, html};

pub fn routes() -> Router<Site> {
    Router::new().route("/leaderboard", get(show))
}

pub fn api() -> api::Routes {
    api::Routes::new().routes(routes!(get_leaderboard))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// By default, `gauntlet`.
    game: Option<String>,
    /// By default, the game's first.
    variant: Option<String>,
    /// For the Duel's `advanced` and `party` variants. By default, the first.
    class: Option<String>,
    /// For the daily: a UTC day such as `2027-03-05`. By default, today.
    day: Option<String>,
}

impl Wanted {
    fn board(&self, site: &Site) -> Result<Board<'static>> {
        let game = GameKind::named(self.game.as_deref())?;
        let variant =
            game.variant(self.variant.as_deref().or(self.day.as_ref().and(Some(daily::VARIANT))))?;
        let today = daily::today(site);
        let day = match (variant, &self.day) {
            (daily::VARIANT, Some(typed)) => {
                Date::parse(typed, format_description!("[year]-[month]-[day]"))
                    .ok()
                    .filter(|day| day.year() > 0 && *day <= today)
                    .map(Some)
                    .ok_or_else(|| {
                        Error::bad_request(format!(
                            "day must be {today} or an earlier day, written that way."
                        ))
                    })?
            }
            (daily::VARIANT, None) => Some(today),
            (_, Some(_)) => return Err(Error::bad_request("Only the daily variant has a day.")),
            (_, None) => None,
        };
        Ok(Board { game, variant, class: game.class(variant, self.class.as_deref())?, day })
    }
}

#[derive(Template)]
#[template(path = "leaderboard/leaderboard.html")]
struct LeaderboardPage {
    page: Page,
    board: Board<'static>,
    runs: Vec<Run>,
    days: Option<Days>,
}

struct Days {
    shown: Date,
    before: Option<Date>,
    after: Option<Date>,
}

async fn show(
    State(site): State<Site>,
    page: Page,
    Query(wanted): Query<Wanted>,
) -> Result<Html<String>> {
    let board = wanted.board(&site)?;
    let mut days = None;
    if let Some(shown) = board.day {
        let (before, after) = daily::neighbours(&site, shown).await?;
        days = Some(Days { shown, before, after });
    }
    html(&LeaderboardPage { page, runs: ranking::top_ten(&site, &board).await?, board, days })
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
    scored_at: Option<OffsetDateTime>,
}

/// Read the top ten
#[utoipa::path(get, path = "/api/v1/leaderboard", tag = "leaderboard", params(Wanted), responses(
    (status = 200, description = "Best first. A tie goes to the run that scored first.", body = Leaderboard),
    (status = 400, description = "A day that has no board.", body = Problem, content_type = "application/problem+json"),
    (status = 422, description = "An unknown game, variant or class.", body = Problem, content_type = "application/problem+json"),
))]
async fn get_leaderboard(
    State(site): State<Site>,
    Query(wanted): Query<Wanted>,
) -> Result<Json<Leaderboard>> {
    let place = |(rank, run): (usize, Run)| Place {
        rank,
        player: run.player_name().to_owned(),
        score: run.score().unwrap_or_default(),
        run: run.id,
        scored_at: run.scored_at,
    };
    let runs = ranking::top_ten(&site, &wanted.board(&site)?).await?;
    Ok(Json(Leaderboard { entries: (1..).zip(runs).map(place).collect() }))
}
