//! The page where a hero is chosen.

use askama::Template;
use axum::extract::State;
use axum::response::Html;

use crate::codex::revisions;
use crate::rules::codex::{Entry, Kind};
use crate::rules::game::Game;
use crate::rules::gauntlet::Gauntlet;
use crate::runs::Run;
use crate::web::{Page, Result, Site, html, stats};

#[derive(Template)]
#[template(path = "runs/gauntlet/heroes.html")]
struct HeroesPage<'a> {
    page: Page,
    live: Option<Run>,
    heroes: Vec<Hero<'a>>,
}

struct Hero<'a> {
    entry: &'a Entry,
    bars: [stats::Bar; 4],
    is_locked: bool,
}

pub async fn choose_hero(State(site): State<Site>, page: Page) -> Result<Html<String>> {
    let live = match &page.player {
        Some(player) => Run::live_in(&site, player.id, Gauntlet::SLUG).await?,
        None => None,
    };
    let codex = revisions::current(&site).await?.codex;
    let entries = codex.entries().iter().filter(|entry| entry.kind == Kind::Hero);
    let mut heroes: Vec<_> = (entries.clone())
        .map(|entry| Hero {
            entry,
            bars: stats::bars(&entry.stats, entries.clone()),
            is_locked: entry.premium && page.is_free(),
        })
        .collect();
    heroes.sort_by_key(|hero| hero.is_locked);
    html(&HeroesPage { page, live, heroes })
}
