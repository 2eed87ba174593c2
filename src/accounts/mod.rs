//! Accounts: guests, signing up, logging in, mailed links, and a player's own tools.

mod address;
mod claimants;
mod confirm;
mod create;
pub mod credentials;
mod email;
mod forgot;
mod guest;
mod heroes;
pub mod links;
mod login;
mod mail;
pub mod mail_files;
pub mod moderation;
mod own;
mod password;
mod refused;
mod reset;
mod signup;
mod username;

use axum::Router;
use axum::routing::{get, post};
pub use create::NewAccount;
pub use forgot::ResetRequest;
pub use refused::Refused;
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
        .route("/forgot", get(forgot::form).post(forgot::submit))
        .route("/reset/{token}", get(reset::form).post(reset::submit))
        .merge(own::routes())
}

pub fn api() -> api::Routes {
    api::Routes::new().routes(routes!(guest::create_guest))
}

/// Where to go once signed in.
#[derive(Deserialize)]
struct NextPage {
    #[serde(default)]
    next: String,
}

impl NextPage {
    fn path(&self) -> &str {
        guard::local_path(&self.next).unwrap_or("/profile")
    }
}

/// The key by which a redirect says what was done.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Done {
    done: String,
}

impl Done {
    pub fn words(&self, known: &[(&str, &'static str)]) -> Option<&'static str> {
        known.iter().find(|(key, _)| *key == self.done).map(|(_, words)| *words)
    }
}
