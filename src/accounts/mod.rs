//! Guests, signing up, and logging in and out.

mod address;
mod confirm;
mod create;
mod email;
mod guest;
mod heroes;
mod letters;
pub mod links;
mod login;
mod password;
mod signup;
mod username;

use axum::Router;
use axum::routing::{get, post};
pub use create::{Application, Standing, create};
use serde::Deserialize;
pub use username::Username;
use utoipa_axum::routes;

use crate::web::{Site, api, guard};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/signup", get(signup::form).post(signup::submit))
        .route("/login", get(login::form).post(login::submit))
        .route("/login/heroes", get(heroes::ask).post(heroes::choose))
        .route("/logout", post(login::log_out))
        .route("/confirm/{token}", get(confirm::form).post(confirm::submit))
        .route("/confirmed", get(confirm::done))
}

pub fn api() -> api::Routes {
    api::Routes::new().routes(routes!(guest::create_guest))
}

/// Where to go once signed in.
#[derive(Deserialize)]
struct Onward {
    #[serde(default)]
    next: String,
}

impl Onward {
    fn path(&self) -> &str {
        guard::local_path(&self.next).unwrap_or("/profile")
    }

    /// A form's own `next` field wins over the one in its address.
    fn or(self, fallback: Self) -> Self {
        if self.next.is_empty() { fallback } else { self }
    }
}
