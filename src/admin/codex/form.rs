//! The form for one entry: what it holds, and how it is shown.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::icons::Picker;
use super::posted::Posted;
use crate::codex::editing::{Changes, Draft, Fault, Field, MAX_LORE, MAX_NAME, Verb, least_stat};
use crate::codex::uploads::{self, MAX_MB, MAX_SIDE};
use crate::rules::codex::{Effect, Entry, Kind, MAX_STAT, MAX_TIER};
use crate::web::{Faults, Page, Result, Site, html, words};

pub type PostedEntry = Posted<MAX_MB>;

pub struct EntryForm {
    pub draft: Draft,
    /// The revision that the admin was looking at.
    pub revision: i32,
    /// What someone else has done to the entry since.
    pub rival: Option<Changes>,
    pub is_preview: bool,
    icon_query: String,
    faults: Faults,
    status: StatusCode,
}

impl EntryForm {
    pub fn new(draft: Draft, revision: i32) -> Self {
        let (icon_query, faults, status) = Default::default();
        Self { draft, revision, rival: None, is_preview: false, icon_query, faults, status }
    }

    /// Stores the picture at once, so that it outlasts a refusal of anything else.
    pub async fn read(
        site: &Site,
        posted: PostedEntry,
        draft: Draft,
        revision: i32,
    ) -> Result<Self> {
        let mut form = Self::new(draft, revision);
        form.is_preview = posted.get("intent") == Some("preview");
        form.icon_query = posted.get("icon_query").unwrap_or("").chars().take(MAX_NAME).collect();
        // A box that is not ticked is not sent.
        form.draft.set(Field::Upload, "");
        for field in Field::ALL {
            if let Some(typed) = posted.get(field.name()) {
                form.draft.set(field, typed);
            }
        }
        let hash = form.draft.get(Field::Upload);
        if !hash.is_empty() && !uploads::hashes(&site.db).await?.contains(hash) {
            form.draft.set(Field::Upload, "");
            if posted.file.is_none() {
                form.refuse("upload", "That picture is no longer here. Upload it again.".into());
            }
        }
        match posted.file {
            Some(Ok(file)) => match uploads::store(site, file.bytes).await? {
                Ok(hash) => form.draft.set(Field::Upload, &hash),
                Err(reason) => form.refuse("upload", reason),
            },
            Some(Err(error)) => {
                form.refuse("upload", error.detail);
                form.status = error.status;
            }
            None => {}
        }
        Ok(form)
    }

    pub fn refuse(&mut self, field: &'static str, message: String) {
        self.faults.check::<()>(field, Err(message));
        if self.status.is_success() {
            self.status = StatusCode::UNPROCESSABLE_ENTITY;
        }
    }

    pub fn refuse_all(&mut self, faults: Vec<Fault>) {
        for Fault { field, message } in faults {
            self.refuse(field.name(), message);
        }
    }

    pub fn is_refused(&self) -> bool {
        !self.status.is_success()
    }

    /// `entry` is the draft as far as it is good, for the preview.
    pub fn show(self, page: Page, entry: Entry, is_new: bool) -> Result<Response> {
        let status = match (self.is_preview, &self.rival) {
            (true, _) if self.faults.at("upload").is_none() => StatusCode::OK,
            (_, Some(_)) => StatusCode::CONFLICT,
            _ => self.status,
        };
        let picker = Picker::new(&self.icon_query, entry.kind, &entry.picture.icon);
        Ok((status, html(&FormPage { page, form: self, entry, is_new, picker })?).into_response())
    }
}

#[derive(Template)]
#[template(path = "admin/codex/form.html")]
struct FormPage {
    page: Page,
    form: EntryForm,
    entry: Entry,
    is_new: bool,
    picker: Picker,
}

impl FormPage {
    fn effects(&self) -> impl Iterator<Item = Effect> {
        Effect::all().filter(|effect| effect.suits() == self.entry.kind)
    }

    fn stat_range(&self) -> String {
        format!("{} to {}", least_stat(self.entry.kind), words::number(MAX_STAT))
    }

    /// A preview of a half-filled form does not scold about the other half.
    fn fault(&self, name: &str) -> Option<&str> {
        self.form.faults.at(name).filter(|_| !self.form.is_preview || name == "upload")
    }

    /// Faults that have no field on the page to stand by.
    fn general_faults(&self) -> impl Iterator<Item = &str> {
        let slug = (!self.is_new).then_some("slug");
        let tier = (self.entry.kind == Kind::Hero).then_some("tier");
        ["form", "kind"]
            .into_iter()
            .chain(slug)
            .chain(tier)
            .filter_map(|it| self.form.faults.at(it))
    }
}
