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
use crate::rules::game::{Access, RunContext, Setup};
use crate::web::throttle::Throttle;
use crate::web::{Error, Player, Result, Site};

const MAX_NAME_LENGTH: usize = 24;
const MAX_NAMES: usize = 5;
const NEW_RUNS: Throttle = Throttle { what: "new runs", limit: 300, window: Duration::minutes(10) };

/// What is left out gets a default.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRun {
    #[schema(example = "gauntlet")]
    game: Option<String>,
    /// In the Gauntlet, a hero's slug in the Codex. In the Duel, a class.
    hero: Option<String>,
    /// What to call the hero, in 24 characters at most.
    name: Option<String>,
    /// What to call a party's members, in order: two in the Duel's `party`, five on the Trail.
    #[serde(default)]
    names: Vec<String>,
    /// The Gauntlet has `standard`, `daily` and `challenge`; the Duel `basic`, `advanced` and `party`.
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

    /// A form gives `names` once for each.
    pub fn from_form(fields: Vec<(String, String)>) -> Result<Self> {
        let mut request = Self::default();
        for (field, value) in fields {
            match field.as_str() {
                "game" => request.game = Some(value),
                "hero" => request.hero = Some(value),
                "name" => request.name = Some(value),
                "names" => request.names.push(value),
                "variant" => request.variant = Some(value),
                "challenge" => {
                    let not_an_id = |_| Error::bad_request("challenge must be a run's id.");
                    request.challenge = Some(value.trim().parse().map_err(not_an_id)?);
                }
                _ => return Err(Error::bad_request(format!("The form has no field {field:?}."))),
            }
        }
        Ok(request)
    }

    fn setup(&self, site: &Site, access: Access) -> Result<Setup> {
        if self.names.len() > MAX_NAMES {
            return Err(Error::invalid(format!("A party has at most {MAX_NAMES} names.")));
        }
        let game = self.game()?;
        let variant = filled(&self.variant).or(self.challenge.and(Some(challenge::VARIANT)));
        Ok(Setup {
            hero: filled(&self.hero).map(str::to_lowercase),
            name: filled(&self.name).map(tidy_name).transpose()?,
            names: self.names.iter().map(|name| tidy_name(name)).collect::<Result<_>>()?,
            world_size: (game.slug == "village").then_some(site.settings.village_size),
            ..Setup::new(game.variant(variant)?, game.access(access))
        })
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

fn tidy_name(typed: &str) -> Result<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > MAX_NAME_LENGTH || name.contains(char::is_control) {
        return Err(Error::invalid(format!(
            "A name can have at most {MAX_NAME_LENGTH} characters, and no control codes."
        )));
    }
    Ok(name)
}

fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

pub async fn start(
    site: &Site,
    player: &Player,
    request: &NewRun,
) -> Result<(Run, engine::StepResult)> {
    let (game, setup) = (request.game()?, request.setup(site, player.access)?);
    NEW_RUNS.attempt(site, player.id).await?;
    let Origin { seed, codex_revision, day } = request.origin(site, player, &setup.variant).await?;
    let codex = revisions::get(site, codex_revision).await?;
    let (position, outcome) = (game.start)(&setup, RunContext { seed: &seed, codex: &codex })?;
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
        scored_at: None,
        busy_until: None,
        access: setup.access,
        secrecy: None,
        seed,
        codex_revision,
        codex,
        position,
    };
    let saved = sqlx::query!(
        "with run as (
             insert into runs (id, player_id, game, variant, day, rival_id, seed, codex_revision,
                 premium, version, state_format, state, progress, status, started_at, class)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, 1, $10, $11::text::json, 0, 'live', $12, $16)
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
        run.class().unwrap_or_default(),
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
