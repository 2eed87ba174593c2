//! What premium unlocks.

pub mod entitlement;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::response::Html;
use axum::routing::get;

use crate::codex::{Census, revisions};
use crate::rules::gauntlet::tuning;
use crate::web::{Page, Result, Site, html};

pub fn routes() -> Router<Site> {
    Router::new().route("/premium", get(show))
}

#[derive(Template)]
#[template(path = "premium/premium.html")]
struct PremiumPage {
    page: Page,
    census: [Census; 3],
    has_paywall: bool,
}

async fn show(State(site): State<Site>, page: Page) -> Result<Html<String>> {
    let census = Census::of(&revisions::current(&site).await?.codex);
    html(&PremiumPage { page, census, has_paywall: site.settings.paywall })
}
