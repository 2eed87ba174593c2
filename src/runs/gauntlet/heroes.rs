//! The pages where a hero is chosen: for a standard run, the daily, or a challenge.

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use time::Date;
use uuid::Uuid;

use crate::codex::revisions;
use crate::rules::codex::{Codex, Entry, Kind};
use crate::rules::game::{Access, Game};
use crate::rules::gauntlet::Gauntlet;
use crate::runs::staged::Lobby;
use crate::runs::{Run, challenge, daily, live_run, log, secrecy};
use crate::web::extract::Path;
use crate::web::{Error, Page, Result, Site, html, stats};

/// The heroes on offer, or the living one who has to go first.
struct Roster<'a> {
    live: Option<&'a Run>,
    heroes: Vec<Hero<'a>>,
}

struct Hero<'a> {
    entry: &'a Entry,
    bars: [stats::Bar; 4],
    is_locked: bool,
}

#[derive(Template)]
#[template(path = "runs/gauntlet/heroes.html")]
struct StandardLobby<'a> {
    page: &'a Page,
    roster: Roster<'a>,
}

#[derive(Template)]
#[template(path = "runs/gauntlet/daily.html")]
struct DailyPage<'a> {
    page: Page,
    roster: Roster<'a>,
    today: Date,
    may_enter: bool,
    tried: Option<Run>,
}

#[derive(Template)]
#[template(path = "runs/gauntlet/challenge.html")]
struct ChallengePage<'a> {
    page: Page,
    roster: Roster<'a>,
    rival: &'a Run,
    attempts: Vec<Run>,
    link: String,
}

pub fn standard(lobby: &Lobby) -> askama::Result<String> {
    StandardLobby { page: lobby.page, roster: roster(lobby.page, lobby.codex, lobby.live) }.render()
}

pub async fn daily(State(site): State<Site>, page: Page) -> Result<Html<String>> {
    let codex = revisions::get(&site, daily::codex_revision(&site).await?).await?;
    let tried = match &page.player {
        Some(player) => daily::todays_try(&site, player.id).await?,
        None => None,
    };
    let live = live_run(&site, &page, Gauntlet::SLUG).await?;
    html(&DailyPage {
        roster: roster(&page, &codex, live.as_ref()),
        today: daily::today(&site),
        may_enter: page.player.as_ref().is_some_and(daily::may_enter),
        tried: Run::find_all(&site, tried.as_slice()).await?.pop(),
        page,
    })
}

pub async fn challenge(
    State(site): State<Site>,
    page: Page,
    Path(id): Path<Uuid>,
) -> Result<Html<String>> {
    let rival = Run::find(&site, id).await?;
    if !rival.game.has_variant(challenge::VARIANT) {
        return Err(Error::not_found("Only a run of the Gauntlet can be sent as a challenge."));
    }
    secrecy::check_seed_is_free(&site, &rival).await?;
    let live = live_run(&site, &page, Gauntlet::SLUG).await?;
    let mut roster = roster(&page, &rival.codex, live.as_ref());
    let opening = log::events(&site, id, 0, 1).await?;
    let rivals_hero = opening.first().and_then(|event| event.told.facts["hero"]["slug"].as_str());
    roster
        .heroes
        .sort_by_key(|hero| (hero.is_locked, Some(hero.entry.slug.as_str()) != rivals_hero));
    let (attempts, link) = (challenge::attempts(&site, id).await?, site.settings.link(&page.path));
    html(&ChallengePage { page, roster, rival: &rival, attempts, link })
}

fn roster<'a>(page: &Page, codex: &'a Codex, live: Option<&'a Run>) -> Roster<'a> {
    let entries = codex.entries().iter().filter(|entry| entry.kind == Kind::Hero);
    let offer = |entry: &'a Entry| Hero {
        entry,
        bars: stats::bars(&entry.stats, entries.clone()),
        is_locked: entry.premium && page.access == Access::Free,
    };
    let mut heroes: Vec<_> = entries.clone().map(offer).collect();
    heroes.sort_by_key(|hero| hero.is_locked);
    Roster { live, heroes }
}
