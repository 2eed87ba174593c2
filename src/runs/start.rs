//! Beginning a run.

use serde::Deserialize;
use time::{Date, Duration};
use utoipa::ToSchema;
use uuid::Uuid;

use super::games::GameKind;
use super::log::{self, Input};
use super::{Run, Status, challenge, daily, engine, marks};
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
    /// `standard`, `daily` or `challenge`.
    #[schema(example = "standard")]
    variant: Option<String>,
    /// The finished run whose seed to play, unranked.
    challenge: Option<Uuid>,
}

/// Where a run's dice and Codex come from.
pub struct Origin {
    pub seed: Seed,
    pub codex_revision: i32,
    pub day: Option<Date>,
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
        let variant = filled(&self.variant).or(self.challenge.and(Some(challenge::VARIANT)));
        let variant = self.game()?.variant(variant)?.to_owned();
        Ok(Setup { variant, hero: filled(&self.hero).map(str::to_lowercase), name, access })
    }

    async fn origin(&self, site: &Site, player: &Player, variant: &str) -> Result<Origin> {
        match (variant, self.challenge) {
            (challenge::VARIANT, Some(rival)) => challenge::origin(site, self.game()?, rival).await,
            (challenge::VARIANT, None) | (_, Some(_)) => Err(Error::invalid(
                "The challenge variant, and no other, takes a finished run's id in challenge.",
            )),
            (daily::VARIANT, None) => daily::origin(site, player).await,
            (_, None) => {
                let codex_revision = revisions::current(site).await?.id;
                Ok(Origin { seed: Seed::from_bytes(rand::random()), codex_revision, day: None })
            }
        }
    }
}

fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

pub async fn start(site: &Site, player: &Player, request: &NewRun) -> Result<(Run, engine::News)> {
    let (game, setup) = (request.game()?, request.setup(player.access)?);
    NEW_RUNS.attempt(site, player.id).await?;
    let Origin { seed, codex_revision, day } = request.origin(site, player, &setup.variant).await?;
    let codex = revisions::get(site, codex_revision).await?;
    let (position, outcome) = (game.start)(&setup, World { seed: &seed, codex: &codex })?;
    let run = Run {
        id: Uuid::new_v4(),
        owner: player.clone(),
        game,
        variant: setup.variant.clone(),
        day,
        rival: request.challenge,
        version: 1,
        status: Status::Live,
        struck: false,
        started_at: site.clock.now(),
        ended_at: None,
        access: player.access,
        secrecy: None,
        seed,
        codex_revision,
        codex,
        position,
    };
    let saved = sqlx::query!(
        "with run as (
             insert into runs (id, player_id, game, variant, day, rival_id, seed, codex_revision,
                 premium, version, state_format, state, progress, status, started_at)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, 1, $10, $11::text::json, 0, 'live', $12)
             returning id, version
         ), marks as (
             insert into player_marks (player_id, mark, earned_at)
             select $2, unnest($15::text[]), $12 on conflict do nothing
         )
         insert into run_steps (run_id, version, input, events)
         select id, version, $13::text::json, $14::text::json from run",
        run.id,
        player.id,
        game.slug,
        run.variant,
        run.day,
        run.rival,
        &run.seed.reveal()[..],
        codex_revision,
        run.access == Access::Premium,
        game.format,
        run.position.save()?,
        run.started_at,
        serde_json::to_string(&Input::Start(setup))?,
        serde_json::to_string(&outcome.events)?,
        &marks::keys(&run, &outcome.marks),
    )
    .execute(&site.db)
    .await;
    match saved {
        Ok(_) => Ok((run, log::number(1, outcome.events).into())),
        Err(error) => Err(match broken_constraint(&error) {
            Some("one_live_run") => already_live(site, player, game).await?,
            Some("one_try_a_day") => {
                Error::conflict("You have had today's try. The next daily opens at midnight UTC.")
            }
            _ => error.into(),
        }),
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
