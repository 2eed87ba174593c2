//! A player's own page: their record, their living hero and their past runs.

use std::num::NonZeroU32;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::response::Html;
use axum::routing::get;
use serde::Deserialize;

use crate::rules::game::{Access, Game};
use crate::rules::gauntlet::Gauntlet;
use crate::runs::{Run, handover};
use crate::web::extract::Query;
use crate::web::{Page, Player, PlayerId, Result, Site, html};

const RUNS_PER_PAGE: usize = 15;

pub fn routes() -> Router<Site> {
    Router::new().route("/profile", get(show))
}

#[derive(Template)]
#[template(path = "profile/profile.html")]
struct ProfilePage {
    page: Page,
    player: Player,
    record: Record,
    must_choose: bool,
    live: Vec<Run>,
    past: Past,
}

struct Record {
    runs: i64,
    longest: i32,
    best_score: Option<i64>,
    /// The living hero's wins.
    streak: i32,
}

struct Past {
    runs: Vec<Run>,
    page: u32,
    has_more: bool,
}

#[derive(Deserialize)]
struct Paging {
    page: Option<NonZeroU32>,
}

async fn show(
    State(site): State<Site>,
    player: Player,
    page: Page,
    Query(paging): Query<Paging>,
) -> Result<Html<String>> {
    html(&ProfilePage {
        page,
        must_choose: handover::next_rivals(&site, player.id).await?.is_some(),
        record: record(&site, player.id).await?,
        live: Run::live(&site, player.id).await?,
        past: past(&site, player.id, paging.page.map_or(1, NonZeroU32::get)).await?,
        player,
    })
}

async fn record(site: &Site, player: PlayerId) -> Result<Record> {
    Ok(sqlx::query_as!(
        Record,
        r#"select count(*) as "runs!", coalesce(max(progress), 0) as "longest!",
               max(score) filter (where premium and not struck) as best_score,
               coalesce(max(progress) filter (where status = 'live'), 0) as "streak!"
           from runs where player_id = $1 and game = $2"#,
        player,
        Gauntlet::SLUG,
    )
    .fetch_one(&site.db)
    .await?)
}

async fn past(site: &Site, player: PlayerId, page: u32) -> Result<Past> {
    let per_page = RUNS_PER_PAGE as i64;
    let mut ids = sqlx::query_scalar!(
        "select id from runs where player_id = $1 and status <> 'live'
         order by started_at desc, id limit $2 offset $3",
        player,
        per_page + 1,
        i64::from(page - 1) * per_page,
    )
    .fetch_all(&site.db)
    .await?;
    let has_more = ids.len() > RUNS_PER_PAGE;
    ids.truncate(RUNS_PER_PAGE);
    Ok(Past { runs: Run::find_all(site, &ids).await?, page, has_more })
}
