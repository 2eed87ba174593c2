//! The heroes to choose from, for a standard run, the daily or a challenge.

use askama::Template;

use crate::rules::codex::{Entry, Kind};
use crate::rules::game::Access;
use crate::rules::gauntlet::Ruleset;
use crate::runs::log::StoredEvent;
use crate::runs::{Lobby, RunCard};
use crate::web::{Page, stats};

/// The heroes on offer, or the living one who has to go first.
pub struct Roster<'a> {
    pub live: Option<&'a RunCard>,
    pub heroes: Vec<Hero<'a>>,
    /// That of the run on offer.
    pub ruleset: &'a Ruleset,
}

pub struct Hero<'a> {
    pub entry: &'a Entry,
    pub bars: [stats::Bar; 4],
    pub is_locked: bool,
}

#[derive(Template)]
#[template(path = "games/gauntlet/heroes.html")]
struct StandardLobby<'a> {
    page: &'a Page,
    roster: Roster<'a>,
}

pub fn standard(lobby: &Lobby, ruleset: &Ruleset) -> askama::Result<String> {
    StandardLobby { page: lobby.page, roster: Roster::new(lobby, ruleset) }.render()
}

impl<'a> Roster<'a> {
    pub fn new(lobby: &'a Lobby, ruleset: &'a Ruleset) -> Self {
        let entries = lobby.codex.entries().iter().filter(|entry| entry.kind == Kind::Hero);
        let offer = |entry: &'a Entry| Hero {
            entry,
            bars: stats::bars(&entry.stats, entries.clone()),
            is_locked: entry.premium && lobby.page.access == Access::Free,
        };
        let mut heroes: Vec<_> = entries.clone().map(offer).collect();
        heroes.sort_by_key(|hero| hero.is_locked);
        Self { live: lobby.live.as_ref(), heroes, ruleset }
    }

    /// Puts first the hero of the run that opened with `event`, unless they are locked.
    pub fn lead_with(&mut self, event: &StoredEvent) {
        let slug = event.facts["hero"]["slug"].as_str();
        self.heroes.sort_by_key(|hero| (hero.is_locked, Some(hero.entry.slug.as_str()) != slug));
    }
}
