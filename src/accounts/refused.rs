//! Why a form was not accepted, so that it can be shown again.

use askama::Template;
use axum::response::Response;

use crate::web::{Error, Faults, html};

#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Refused {
    error: Error,
    faults: Faults,
}

impl Refused {
    pub fn at(field: &'static str, message: impl Into<String>) -> Self {
        Faults::one(field, message).into()
    }

    pub fn faults(&self) -> Faults {
        self.faults.clone()
    }

    /// The form again, with this refusal's status.
    pub fn shown_on(&self, form: &impl Template) -> Response {
        self.error.shown_on(html(form))
    }
}

impl From<Faults> for Refused {
    fn from(faults: Faults) -> Self {
        Self { error: Error::invalid(faults.to_string()), faults }
    }
}

impl From<Error> for Refused {
    fn from(error: Error) -> Self {
        Self { faults: Faults::one("form", &error.detail), error }
    }
}

impl From<sqlx::Error> for Refused {
    fn from(error: sqlx::Error) -> Self {
        Error::from(error).into()
    }
}
