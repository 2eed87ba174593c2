//! Shows what a deletion, a restore or an import would change, and holds it to that.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use crate::codex::editing::{Changes, Field, Verb, flaws};
use crate::rules::codex::{Codex, Entry};
use crate::web::{Page, Result, html};

pub struct Proposal {
    pub title: String,
    pub button: &'static str,
    pub changes: Changes,
    pub notes: Vec<String>,
    /// Why it cannot be done.
    pub problems: Vec<String>,
    /// Whether to offer to choose another file.
    pub is_import: bool,
}

/// The admin's yes.
#[derive(Deserialize)]
pub struct Confirmation {
    /// The fingerprint of the changes that were shown.
    shown: String,
}

#[derive(Template)]
#[template(path = "admin/codex/proposal.html")]
struct ProposalPage {
    page: Page,
    proposal: Proposal,
    is_stale: bool,
}

impl Proposal {
    pub fn new(title: String, button: &'static str, codex: &Codex, entries: &[Entry]) -> Self {
        let changes = Changes::between(codex.entries(), entries);
        let problems = flaws(codex, entries).into_iter().map(|flaw| flaw.message).collect();
        Self { title, button, changes, notes: Vec::new(), problems, is_import: false }
    }

    /// A second click finds nothing left to do, which is no reason to complain.
    pub fn is_covered_by(&self, confirmation: &Confirmation) -> bool {
        self.problems.is_empty()
            && (self.changes.is_empty() || confirmation.shown == self.changes.fingerprint())
    }

    pub fn show(self, page: Page) -> Result<Response> {
        Ok(html(&ProposalPage { page, proposal: self, is_stale: false })?.into_response())
    }

    pub fn refuse(self, page: Page) -> Result<Response> {
        let is_stale = self.problems.is_empty();
        let status = if is_stale { StatusCode::CONFLICT } else { StatusCode::UNPROCESSABLE_ENTITY };
        Ok((status, html(&ProposalPage { page, proposal: self, is_stale })?).into_response())
    }
}
