//! While the database is away, requests are refused at once and do not queue for it.

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Error, Site};

const NEED_NO_DATABASE: [&str; 3] = ["/healthz", "/static/", "/art/"];

pub async fn refuse_meanwhile(State(site): State<Site>, request: Request, next: Next) -> Response {
    if NEED_NO_DATABASE.iter().any(|start| request.uri().path().starts_with(start)) {
        return next.run(request).await;
    }
    let mut is_up = site.database_is_up.subscribe();
    let outage = async { drop(is_up.wait_for(|is_up| !is_up).await) };
    // Dropping a handler is as safe as a client hanging up: its transaction counts whole or not at all.
    tokio::select! {
        biased;
        () = outage => Error::database_away().into_response(),
        response = next.run(request) => response,
    }
}
