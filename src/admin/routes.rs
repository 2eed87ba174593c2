//! How each of the admin's pages lists its addresses.

use axum::routing::MethodRouter;

use crate::web::Site;

/// A plain list, so that one guard covers them all and one test can walk them all.
pub type Routes = Vec<(&'static str, MethodRouter<Site>)>;
