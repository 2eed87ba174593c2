//! An error as a page.

use askama::Template;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{Error, Page, Site, html};

#[derive(Template)]
#[template(path = "web/error.html")]
struct ErrorPage<'a> {
    page: Page,
    error: &'a Error,
}

/// Middleware: programs get every error as a problem document, and people as a page.
pub async fn present(State(site): State<Site>, request: Request, next: Next) -> Response {
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let session = request.extensions().get().cloned();
    let mut response = next.run(request).await;
    let Some(error) = response.extensions_mut().remove::<Error>() else {
        return response;
    };
    if uri.path().starts_with("/api/") {
        return response;
    }
    if error.status == StatusCode::UNAUTHORIZED && method == Method::GET {
        let back = uri.path_and_query().map_or("/", |back| back.as_str());
        let query = serde_urlencoded::to_string([("next", back)]).unwrap_or_default();
        return Redirect::to(&format!("/login?{query}")).into_response();
    }
    // The database may be the very thing that failed.
    let session = session.filter(|_| error.status.is_client_error());
    let page = Page::for_error(&site, session).await;
    let mut shown = error.shown_on(html(&ErrorPage { page, error: &error }));
    if let Some(allowed) = response.headers().get(header::ALLOW) {
        shown.headers_mut().insert(header::ALLOW, HeaderValue::clone(allowed));
    }
    shown
}
