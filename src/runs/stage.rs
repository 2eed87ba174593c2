//! The stage is the part of a run's page that changes with each action. Only the server draws it:
//! the page's script asks for it along with the events, so there is one drawing to keep right.

use super::Run;
use super::ranking::{self, Standing};
use crate::web::{Player, Result, Site};

/// What a stage may show besides the game's own state.
pub struct Setting<'a> {
    pub run: &'a Run,
    /// Whether the run's player is looking, and not a watcher.
    pub is_mine: bool,
    /// Known once the run has finished.
    pub standing: Option<Standing>,
}

impl Setting<'_> {
    pub fn may_act(&self) -> bool {
        self.is_mine && self.run.is_live()
    }
}

pub async fn draw(site: &Site, run: &Run, viewer: Option<&Player>) -> Result<String> {
    let standing = ranking::standing(site, run).await?;
    Ok(run
        .position
        .stage(&run.codex, &Setting { run, is_mine: run.belongs_to(viewer), standing })?)
}
