//! The admin's tools.

pub mod audit;
mod balance;
pub mod codex;
mod jobs;
mod orders;
mod players;
pub mod realm;

use axum::routing::MethodRouter;
use axum::{Router, middleware};

use crate::web::{Admin, Site};

/// Plain lists, so that one guard covers them all and one test can walk them all.
type Routes = Vec<(&'static str, MethodRouter<Site>)>;

fn table() -> impl Iterator<Item = (&'static str, MethodRouter<Site>)> {
    [
        audit::routes(),
        balance::routes(),
        codex::routes(),
        jobs::routes(),
        orders::routes(),
        players::routes(),
        realm::routes(),
    ]
    .into_iter()
    .flatten()
}

pub fn routes(site: &Site) -> Router<Site> {
    let router = table().fold(Router::new(), |router, (path, methods)| router.route(path, methods));
    router.route_layer(middleware::from_extractor_with_state::<Admin, _>(site.clone()))
}

pub fn paths() -> Vec<&'static str> {
    table().map(|(path, _)| path).collect()
}
