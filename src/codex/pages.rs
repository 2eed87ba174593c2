//! The Codex's list, and a page for each entry.

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use serde::Deserialize;

use super::revisions;
use super::search::{Filters, Found, SORTS, Search};
use crate::rules::codex::{Entry, Kind, MAX_TIER};
use crate::web::extract::{Path, Query};
use crate::web::{Error, Page, Result, Site, html, stats};

const SIMILAR_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "codex/list.html")]
struct ListPage<'a> {
    page: Page,
    filters: Filters,
    search: Search,
    found: Found<'a>,
    notice: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "codex/entry.html")]
struct EntryPage<'a> {
    page: Page,
    entry: &'a Entry,
    bars: [stats::Bar; 4],
    similar: Vec<&'a Entry>,
    notice: Option<&'static str>,
}

/// What an admin has just done.
#[derive(Deserialize)]
pub struct Done {
    done: Option<String>,
}

impl Done {
    fn notice(&self, page: &Page) -> Option<&'static str> {
        match self.done.as_deref().filter(|_| page.is_admin())? {
            "added" => Some("Added. New runs can meet it from now on."),
            "saved" => Some("Saved. New runs use it; runs under way keep the old one."),
            "unchanged" => Some("Nothing was different, so nothing was saved."),
            "deleted" => Some("Deleted. The history can bring it back."),
            _ => None,
        }
    }
}

pub async fn list(
    State(site): State<Site>,
    page: Page,
    Query(filters): Query<Filters>,
    Query(done): Query<Done>,
) -> Result<Html<String>> {
    let search = filters.parse()?;
    let codex = revisions::current(&site).await?.codex;
    let found = search.run(&codex);
    html(&ListPage { notice: done.notice(&page), page, filters, search, found })
}

pub async fn entry(
    State(site): State<Site>,
    page: Page,
    Path(slug): Path<String>,
    Query(done): Query<Done>,
) -> Result<Html<String>> {
    let codex = revisions::current(&site).await?.codex;
    let entry = codex
        .get(&slug.to_lowercase())
        .ok_or_else(|| Error::not_found("The Codex has no such entry."))?;
    let of_its_kind = codex.entries().iter().filter(|other| other.kind == entry.kind);
    let bars = stats::bars(&entry.stats, of_its_kind.clone());
    // Those that follow it in its tier, so that clicking on leads through them all.
    let tier = of_its_kind.filter(|other| other.tier == entry.tier);
    let following = tier.clone().chain(tier).skip_while(|other| other.slug != entry.slug).skip(1);
    let similar =
        following.take_while(|other| other.slug != entry.slug).take(SIMILAR_SHOWN).collect();
    html(&EntryPage { notice: done.notice(&page), page, entry, bars, similar })
}
