//! The frame of the JSON API and its OpenAPI description.

use axum::Router;
use axum::routing::get;
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;

use super::Site;

/// Routes that describe themselves, so the description cannot miss one.
pub type Routes = OpenApiRouter<Site>;

#[derive(OpenApi)]
#[openapi(info(
    title = "Emberwake",
    version = "1",
    description = "A program that only picks from a run's `actions` can play any game. \
        Errors are `application/problem+json`."
))]
struct Frame;

pub fn finish(features: impl IntoIterator<Item = Routes>) -> Router<Site> {
    let routes = features.into_iter().fold(Routes::with_openapi(Frame::openapi()), Routes::merge);
    let (router, mut description) = routes.split_for_parts();
    description.info.license = None;
    let cookie = ApiKeyValue::with_description(
        "emberwake",
        "Set by `POST /api/v1/guest`, `/signup` and `/login`. On HTTPS it is `__Host-emberwake`.",
    );
    let components = description.components.get_or_insert_default();
    components.add_security_scheme("cookie", SecurityScheme::ApiKey(ApiKey::Cookie(cookie)));
    router.route("/api/v1/openapi.json", get(axum::Json(description)))
}
