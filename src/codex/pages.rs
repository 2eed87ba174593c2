//! The Codex's list, and a page for each entry.

use askama::Template;
use axum::extract::State;
use axum::response::Html;

use super::revisions;
use super::search::{Filters, Found, SORTS, Search};
use crate::rules::codex::{Entry, Kind, MAX_TIER};
use crate::web::extract::{Path, Query};
use crate::web::{Error, Page, Result, Site, html, stats};

const KIN_SHOWN: usize = 6;

#[derive(Template)]
#[template(path = "codex/list.html")]
struct ListPage<'a> {
    page: Page,
    filters: Filters,
    search: Search,
    found: Found<'a>,
}

#[derive(Template)]
#[template(path = "codex/entry.html")]
struct EntryPage<'a> {
    page: Page,
    entry: &'a Entry,
    bars: [stats::Bar; 4],
    kin: Vec<&'a Entry>,
}

pub async fn list(
    State(site): State<Site>,
    page: Page,
    Query(filters): Query<Filters>,
) -> Result<Html<String>> {
    let search = filters.parse()?;
    let codex = revisions::current(&site).await?.codex;
    let found = search.run(&codex);
    html(&ListPage { page, filters, search, found })
}

pub async fn entry(
    State(site): State<Site>,
    page: Page,
    Path(slug): Path<String>,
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
    let kin = following.take_while(|other| other.slug != entry.slug).take(KIN_SHOWN).collect();
    html(&EntryPage { page, entry, bars, kin })
}
