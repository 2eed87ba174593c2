//! The one engine that stores, serves and ranks every solo game.

mod api;
mod engine;
pub mod games;
mod gauntlet;
pub mod handover;
mod log;
mod pages;
pub mod ranking;
mod run;
mod stage;

use axum::Router;
use axum::routing::get;
pub use run::{Run, Status};
use utoipa_axum::routes;

use crate::web::{self, Site};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/play", get(gauntlet::choose_hero).post(pages::start))
        .route("/runs/{id}", get(pages::show).post(pages::act))
        .route("/runs/{id}/abandon", get(pages::confirm_abandon).post(pages::abandon))
}

pub fn api() -> web::api::Routes {
    web::api::Routes::new()
        .routes(routes!(api::start_run, api::list_live_runs))
        .routes(routes!(api::get_run))
        .routes(routes!(api::take_action))
        .routes(routes!(api::abandon_run))
}
