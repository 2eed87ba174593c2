//! Every change to a run after its start: load it, apply the rules, and save it.

use serde_json::Value;
use uuid::Uuid;

use super::log::{self, Event, Input};
use super::save::Save;
use super::{Run, Status, marks, pace};
use crate::rules::game::{Access, Achievement, RunContext};
use crate::web::{Error, Player, Result, Site, batch};

/// What a change brought about.
#[derive(Default)]
pub struct StepResult {
    pub events: Vec<Event>,
    /// Those earned for the first time.
    pub achievements: Vec<Achievement>,
}

impl From<Vec<Event>> for StepResult {
    fn from(events: Vec<Event>) -> Self {
        Self { events, achievements: Vec::new() }
    }
}

/// Loads a run to be shown, with any change in its owner's access applied.
pub async fn open(site: &Site, id: Uuid) -> Result<Run> {
    loop {
        let mut run = Run::find(site, id).await?;
        if apply_access(site, &mut run).await?.is_some() {
            return Ok(run);
        }
    }
}

pub async fn act(
    site: &Site,
    player: &Player,
    id: Uuid,
    version: i64,
    action: Value,
) -> Result<(Run, StepResult)> {
    let mut run = owned(site, player, id).await?;
    if version != i64::from(run.version) {
        return Err(stale());
    }
    if !run.is_live() {
        return Err(Error::invalid("This run has ended."));
    }
    let mut news = apply_access(site, &mut run).await?.ok_or_else(stale)?;
    let more = step(site, &mut run, Input::Action(action)).await?.ok_or_else(stale)?;
    news.events.extend(more.events);
    news.achievements.extend(more.achievements);
    Ok((run, news))
}

pub async fn abandon(site: &Site, mut run: Run) -> Result<(Run, StepResult)> {
    if !run.is_live() {
        return Err(Error::conflict("This run has already ended."));
    }
    let news = step(site, &mut run, Input::Abandon).await?.ok_or_else(stale)?;
    Ok((run, news))
}

pub async fn owned(site: &Site, player: &Player, id: Uuid) -> Result<Run> {
    let run = Run::find(site, id).await?;
    if run.belongs_to(Some(player)) {
        Ok(run)
    } else {
        Err(Error::forbidden("This run is someone else's."))
    }
}

fn stale() -> Error {
    Error::conflict("This run has moved on, perhaps in another tab, so that choice was not made.")
}

/// Done when a run is next touched, so a payment, a refund and the paywall setting all reach it
/// by one road.
async fn apply_access(site: &Site, run: &mut Run) -> Result<Option<StepResult>> {
    let access = run.game.access(run.owner.access);
    if !run.is_live() || run.access == access {
        return Ok(Some(StepResult::default()));
    }
    run.access = access;
    step(site, run, Input::Access(run.access)).await
}

/// `None` if another request got there first, and `run` is then worthless.
async fn step(site: &Site, run: &mut Run, input: Input) -> Result<Option<StepResult>> {
    let outcome =
        run.position.advance(&input, RunContext { seed: &run.seed, codex: &run.codex })?;
    if outcome.least_millis > 0 {
        run.busy_until = Some(pace::keep(site, run.busy_until, outcome.least_millis).await?);
    }
    let now = site.clock.now();
    run.version += 1;
    run.status = match input {
        Input::Abandon => Status::Abandoned,
        _ if run.position.is_over() => Status::Finished,
        _ => Status::Live,
    };
    run.ended_at = (!run.is_live()).then_some(now);
    run.scored_at = run.scored_at.or(run.score().and(Some(now)));
    let save = Save {
        id: run.id,
        version: run.version,
        state_format: run.game.format,
        state: run.position.save()?,
        progress: i32::try_from(run.position.progress()).unwrap_or(i32::MAX),
        premium: run.access == Access::Premium,
        status: run.status,
        score: run.score().map(u64::cast_signed),
        scored_at: run.scored_at,
        busy_until: run.busy_until,
        input: serde_json::to_string(&input)?,
        events: serde_json::to_string(&outcome.events)?,
        marks: marks::keys(run, &outcome.marks),
        now,
    };
    let new_marks = batch::run(site, save).await?;
    let events = log::number(run.version, outcome.events);
    Ok(new_marks.map(|keys| StepResult { events, achievements: marks::achievements_among(&keys) }))
}
