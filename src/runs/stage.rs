//! The stage is the part of a run's page that changes with each action. Only the server draws it:
//! the page's script asks for it along with the events, so there is one drawing to keep right.

use super::log::{self, StoredEvent};
use super::ranking::{self, Standing};
use super::{Run, Status, secrecy};
use crate::web::{Player, Result, Site};

/// What a stage may show besides the game's own state.
pub struct RenderContext<'a> {
    pub run: &'a Run,
    /// Whether the run's player is looking, and not a watcher.
    pub is_mine: bool,
    pub epilogue: Option<Epilogue>,
}

/// What is known once a run has finished.
pub struct Epilogue {
    pub standing: Standing,
    pub history: Vec<StoredEvent>,
    /// The run that this one challenged.
    pub rival: Option<Run>,
    /// Its full address, to share.
    pub link: String,
    /// Why it cannot be exported or sent as a challenge yet.
    pub embargo: Option<String>,
}

impl RenderContext<'_> {
    pub fn may_act(&self) -> bool {
        self.is_mine && self.run.is_live()
    }
}

pub async fn draw(site: &Site, run: &Run, viewer: Option<&Player>) -> Result<String> {
    let epilogue =
        if run.status == Status::Finished { Some(epilogue(site, run).await?) } else { None };
    Ok(run
        .position
        .stage(&run.codex, &RenderContext { run, is_mine: run.belongs_to(viewer), epilogue })?)
}

async fn epilogue(site: &Site, run: &Run) -> Result<Epilogue> {
    Ok(Epilogue {
        standing: ranking::standing(site, run).await?,
        history: log::history(site, run.id).await?,
        rival: Run::find_all(site, run.rival.as_slice()).await?.pop(),
        link: site.settings.link(&run.path()),
        embargo: secrecy::why_seed_is_secret(site, run).await?.map(|refusal| refusal.detail),
    })
}
