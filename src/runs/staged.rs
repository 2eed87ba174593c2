//! How a game looks: all that it needs besides its rules.

use super::Run;
use super::log::StoredEvent;
use super::replay::Chapter;
use super::stage::RenderContext;
use crate::rules::codex::Codex;
use crate::rules::game::{Game, Summary};
use crate::web::Page;

pub trait GameUi: Game + Send + Sync + 'static {
    const INFO: GameInfo;

    /// The body of `/play/{game}`: a form that posts to `/play`, or the live run that must end first.
    fn lobby(lobby: &Lobby) -> askama::Result<String>;

    /// The body of `/help/{game}`.
    fn help(page: &Page) -> askama::Result<String>;

    /// The part of the run's page that changes with each action.
    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String>;

    /// What opens under a row of the leaderboard, and shows a live run on the profile. It can use
    /// only the styles that every page has.
    fn sheet(&self, codex: &Codex) -> askama::Result<String>;

    /// Whom the player faces just now, for the admin's pages.
    fn opponent(&self, _: &Codex) -> Option<Summary> {
        None
    }

    /// Divides a whole run's events for its replay.
    fn chapters(history: &[StoredEvent]) -> Vec<Chapter>;

    /// The stage on which the chapter that begins at event `start` is replayed.
    fn replay_stage(history: &[StoredEvent], start: usize, codex: &Codex)
    -> askama::Result<String>;
}

/// How the rest of the site names and shows a game. Files are under `static/`.
pub struct GameInfo {
    pub name: &'static str,
    /// One or two sentences.
    pub pitch: &'static str,
    /// A wide drawing, which may be cropped from any side.
    pub picture: &'static str,
    /// The name of a game-icons icon.
    pub icon: &'static str,
    /// What its progress counts, as one and as several.
    pub unit: [&'static str; 2],
    /// What its leaderboard ranks, in a sentence.
    pub ranking: &'static str,
    pub styles: &'static [&'static str],
    pub script: &'static str,
    pub replay_script: &'static str,
    /// Which of `sound`, `music`, `fast` and `hints` its script heeds.
    pub options: &'static [&'static str],
}

impl GameInfo {
    pub fn short_name(&self) -> &'static str {
        self.name.trim_start_matches("The ")
    }

    /// "1 win", "2 wins".
    pub fn progress(&self, count: &i32) -> String {
        format!("{} {}", crate::web::words::number(count), self.unit[usize::from(*count != 1)])
    }
}

pub struct Lobby<'a> {
    pub page: &'a Page,
    pub codex: &'a Codex,
    pub live: Option<&'a Run>,
}
