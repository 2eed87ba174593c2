//! Becoming a guest through the API.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use tower_sessions::Session;
use utoipa::ToSchema;

use crate::rules::game::Access;
use crate::web::error::Problem;
use crate::web::{ClientAddress, Result, Site, Visitor, guest};

#[derive(Serialize, ToSchema)]
pub struct Identity {
    /// Guests have none.
    name: Option<String>,
    access: Access,
}

/// Start playing as a guest
#[utoipa::path(post, path = "/api/v1/guest", tag = "accounts", responses(
    (status = 201, description = "A new guest, signed in by the cookie.", body = Identity),
    (status = 200, description = "Already signed in, so nothing changes.", body = Identity),
    (status = 429, description = "Too many new guests.", body = Problem, content_type = "application/problem+json"),
))]
pub async fn create_guest(
    State(site): State<Site>,
    Visitor(player): Visitor,
    session: Session,
    client: ClientAddress,
) -> Result<(StatusCode, Json<Identity>)> {
    let (status, player) = match player {
        Some(player) => (StatusCode::OK, player),
        None => (StatusCode::CREATED, guest::admit(&site, &session, client).await?),
    };
    Ok((status, Json(Identity { name: player.name, access: player.access })))
}
