//! Every change to a run. Each is one statement, which saves the state and appends to the log only
//! if the version is still the one that was read, so of any number of rivals exactly one counts.

use serde::Deserialize;
use serde_json::Value;
use time::Duration;
use utoipa::ToSchema;
use uuid::Uuid;

use super::games::GameKind;
use super::log::{self, Event, Input};
use super::{Run, Status};
use crate::codex::revisions;
use crate::platform::database::broken_constraint;
use crate::rules::dice::Seed;
use crate::rules::game::{Access, Setup, World};
use crate::web::throttle::Throttle;
use crate::web::{Error, Player, Result, Site};

const MAX_NAME_LENGTH: usize = 24;
const NEW_RUNS: Throttle = Throttle { what: "new runs", limit: 300, window: Duration::minutes(10) };

/// What is left out gets a default.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRun {
    #[schema(example = "gauntlet")]
    game: Option<String>,
    /// A hero's slug in the Codex.
    hero: Option<String>,
    /// What to call the hero, in 24 characters at most.
    name: Option<String>,
    #[schema(example = "standard")]
    variant: Option<String>,
}

impl NewRun {
    pub fn game(&self) -> Result<&'static GameKind> {
        GameKind::named(filled(&self.game))
    }

    fn setup(&self, access: Access) -> Result<Setup> {
        let name =
            filled(&self.name).map(|name| name.split_whitespace().collect::<Vec<_>>().join(" "));
        if name.as_ref().is_some_and(|name| {
            name.chars().count() > MAX_NAME_LENGTH || name.contains(char::is_control)
        }) {
            let detail = format!(
                "A hero's name can have at most {MAX_NAME_LENGTH} characters, and no control codes."
            );
            return Err(Error::invalid(detail));
        }
        let variant = self.game()?.variant(filled(&self.variant))?.to_owned();
        Ok(Setup { variant, hero: filled(&self.hero).map(str::to_lowercase), name, access })
    }
}

fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

pub async fn start(site: &Site, player: &Player, request: &NewRun) -> Result<(Run, Vec<Event>)> {
    let (game, setup) = (request.game()?, request.setup(player.access)?);
    NEW_RUNS.attempt(site, player.id).await?;
    let (seed, revision) = (Seed::from_bytes(rand::random()), revisions::current(site).await?);
    let (position, events) = (game.start)(&setup, World { seed: &seed, codex: &revision.codex })?;
    let run = Run {
        id: Uuid::new_v4(),
        owner: player.clone(),
        game,
        variant: setup.variant.clone(),
        version: 1,
        status: Status::Live,
        struck: false,
        started_at: site.clock.now(),
        ended_at: None,
        access: player.access,
        seed,
        codex: revision.codex,
        position,
    };
    let saved = sqlx::query!(
        "with run as (
             insert into runs (id, player_id, game, variant, seed, codex_revision, premium,
                 version, state_format, state, progress, status, started_at)
             values ($1, $2, $3, $4, $5, $6, $7, 1, $8, $9::text::json, 0, 'live', $10)
             returning id, version
         )
         insert into run_steps (run_id, version, input, events)
         select id, version, $11::text::json, $12::text::json from run",
        run.id,
        player.id,
        game.slug,
        run.variant,
        &run.seed.reveal()[..],
        revision.id,
        run.access == Access::Premium,
        game.format,
        run.position.save()?,
        run.started_at,
        serde_json::to_string(&Input::Start(setup))?,
        serde_json::to_string(&events)?,
    )
    .execute(&site.db)
    .await;
    match saved {
        Ok(_) => Ok((run, log::number(1, events))),
        Err(error) if broken_constraint(&error) == Some("one_live_run") => {
            Err(already_live(site, player, game).await?)
        }
        Err(error) => Err(error.into()),
    }
}

async fn already_live(site: &Site, player: &Player, game: &GameKind) -> Result<Error> {
    let error =
        Error::conflict("You already have a live run of this game. Finish or abandon it first.");
    Ok(match Run::live_in(site, player.id, game.slug).await? {
        Some(live) => error.about_run(live.id),
        None => error,
    })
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
) -> Result<(Run, Vec<Event>)> {
    let mut run = owned(site, player, id).await?;
    if version != i64::from(run.version) {
        return Err(stale());
    }
    if !run.is_live() {
        return Err(Error::invalid("This run has ended."));
    }
    let mut events = apply_access(site, &mut run).await?.ok_or_else(stale)?;
    events.extend(step(site, &mut run, Input::Action(action)).await?.ok_or_else(stale)?);
    Ok((run, events))
}

pub async fn abandon(site: &Site, mut run: Run) -> Result<(Run, Vec<Event>)> {
    if !run.is_live() {
        return Err(Error::conflict("This run has already ended."));
    }
    let events = step(site, &mut run, Input::Abandon).await?.ok_or_else(stale)?;
    Ok((run, events))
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
async fn apply_access(site: &Site, run: &mut Run) -> Result<Option<Vec<Event>>> {
    if !run.is_live() || run.access == run.owner.access {
        return Ok(Some(Vec::new()));
    }
    run.access = run.owner.access;
    step(site, run, Input::Access(run.access)).await
}

/// `None` if another request got there first, and `run` is then worthless.
async fn step(site: &Site, run: &mut Run, input: Input) -> Result<Option<Vec<Event>>> {
    let events = run.position.advance(&input, World { seed: &run.seed, codex: &run.codex })?;
    run.version += 1;
    run.status = match (&input, run.score()) {
        (Input::Abandon, _) => Status::Abandoned,
        (_, Some(_)) => Status::Finished,
        (_, None) => Status::Live,
    };
    run.ended_at = (!run.is_live()).then(|| site.clock.now());
    let saved = sqlx::query!(
        "with run as (
             update runs set version = $2, state_format = $3, state = $4::text::json, progress = $5,
                 premium = $6, status = $7, score = $8, ended_at = $9
             where id = $1 and version = $2 - 1
             returning id, version
         )
         insert into run_steps (run_id, version, input, events)
         select id, version, $10::text::json, $11::text::json from run",
        run.id,
        run.version,
        run.game.format,
        run.position.save()?,
        i32::try_from(run.position.progress()).unwrap_or(i32::MAX),
        run.access == Access::Premium,
        run.status as Status,
        run.score().map(u64::cast_signed),
        run.ended_at,
        serde_json::to_string(&input)?,
        serde_json::to_string(&events)?,
    )
    .execute(&site.db)
    .await?;
    Ok((saved.rows_affected() == 1).then(|| log::number(run.version, events)))
}
