//! The one engine that stores, serves and ranks every solo game.

mod api;
pub mod challenge;
pub mod daily;
mod duel;
mod engine;
mod export;
pub mod games;
mod gauntlet;
pub mod handover;
mod lobby;
mod log;
pub mod marks;
mod pace;
mod pages;
mod poll;
mod position;
pub mod ranking;
mod replay;
mod run;
mod save;
mod secrecy;
mod stage;
mod staged;
mod start;
mod stored;
mod trail;
mod verify;
mod village;

use axum::Router;
use axum::routing::get;
pub use lobby::live_run;
pub use run::{Run, Status};
use utoipa_axum::routes;
pub use verify::verify;

use crate::web::{self, Site};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/play", get(lobby::all).post(pages::start))
        .route("/play/{game}", get(lobby::one))
        .route("/daily", get(gauntlet::heroes::daily))
        .route("/runs/{id}/challenge", get(gauntlet::heroes::challenge))
        .route("/runs/{id}/replay", get(replay::show))
        .route("/runs/{id}", get(pages::show).post(pages::act))
        .route("/runs/{id}/abandon", get(pages::confirm_abandon).post(pages::abandon))
}

pub fn api() -> web::api::Routes {
    web::api::Routes::new()
        .routes(routes!(api::start_run, api::list_live_runs))
        .routes(routes!(api::get_run))
        .routes(routes!(api::take_action))
        .routes(routes!(api::abandon_run))
        .routes(routes!(export::export_run))
}
