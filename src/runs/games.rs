//! The list of games, and the type-erased face that the engine sees of each.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::log::{Input, Told};
use super::replay::Chapter;
use super::stage::Setting;
use crate::rules::codex::Codex;
use crate::rules::game::{Achievement, Game, Mark, Setup, Summary, World};
use crate::rules::gauntlet::Gauntlet;
use crate::web::{Error, Result};

pub static GAMES: [GameKind; 1] = [GameKind::of::<Gauntlet>()];

/// How a game looks: all that it needs besides its rules.
pub trait Staged: Game + Send + Sync + 'static {
    const NAME: &'static str;
    /// Its files under `static/`.
    const STYLES: &'static [&'static str];
    const SCRIPT: &'static str;
    const REPLAY_SCRIPT: &'static str;

    /// The part of the run's page that changes with each action.
    fn stage(&self, codex: &Codex, setting: &Setting) -> askama::Result<String>;

    /// What opens under a row of the leaderboard, and shows a live run on the profile.
    fn sheet(&self, codex: &Codex) -> askama::Result<String>;

    /// Divides a whole run's events for its replay.
    fn chapters(history: &[Told]) -> Vec<Chapter>;

    /// The stage on which the chapter that begins at event `start` is replayed.
    fn replay_stage(history: &[Told], start: usize, codex: &Codex) -> askama::Result<String>;
}

/// What came of one input.
pub struct Outcome {
    pub events: Vec<Told>,
    pub marks: Vec<Mark>,
}

type Started = (Box<dyn Position>, Outcome);

pub struct GameKind {
    pub slug: &'static str,
    pub name: &'static str,
    pub variants: &'static [&'static str],
    pub styles: &'static [&'static str],
    pub script: &'static str,
    pub replay_script: &'static str,
    pub achievements: fn() -> Vec<Achievement>,
    pub(super) chapters: fn(&[Told]) -> Vec<Chapter>,
    pub(super) replay_stage: fn(&[Told], usize, &Codex) -> askama::Result<String>,
    pub(super) format: i16,
    pub(super) start: fn(&Setup, World) -> Result<Started>,
    pub(super) load: fn(&str) -> Result<Box<dyn Position>>,
}

impl GameKind {
    const fn of<G: Staged>() -> Self {
        Self {
            slug: G::SLUG,
            name: G::NAME,
            variants: G::VARIANTS,
            styles: G::STYLES,
            script: G::SCRIPT,
            replay_script: G::REPLAY_SCRIPT,
            achievements: G::achievements,
            chapters: G::chapters,
            replay_stage: G::replay_stage,
            format: G::FORMAT,
            start: |setup, world| {
                let (game, events) = G::start(setup, world)?;
                let outcome = tell(&game, &events, world.codex)?;
                Ok((Box::new(game), outcome))
            },
            load: |state| Ok(Box::new(serde_json::from_str::<G>(state)?)),
        }
    }

    /// The game that `typed` names, or the main one.
    pub fn named(typed: Option<&str>) -> Result<&'static Self> {
        let slugs: Vec<_> = GAMES.iter().map(|game| game.slug).collect();
        Ok(&GAMES[one_of("game", &slugs, typed)?])
    }

    /// The variant that `typed` names, or the default one.
    pub fn variant(&self, typed: Option<&str>) -> Result<&'static str> {
        Ok(self.variants[one_of("variant", self.variants, typed)?])
    }
}

fn one_of(field: &str, known: &[&str], typed: Option<&str>) -> Result<usize> {
    let Some(typed) = typed else { return Ok(0) };
    let found = known.iter().position(|known| known.eq_ignore_ascii_case(typed.trim()));
    found.ok_or_else(|| Error::invalid(format!("{field} must be one of: {}.", known.join(", "))))
}

/// Something that the player may do now.
#[derive(Serialize, ToSchema)]
pub struct Choice {
    /// Post it back as it is.
    #[schema(value_type = Object, example = json!({"type": "attack"}))]
    action: Box<RawValue>,
    label: String,
    detail: String,
}

/// Any game's state.
pub trait Position: Send + Sync {
    fn advance(&mut self, input: &Input, world: World) -> Result<Outcome>;
    fn save(&self) -> Result<String>;
    fn view(&self, codex: &Codex) -> Result<Box<RawValue>>;
    fn choices(&self, codex: &Codex) -> Result<Vec<Choice>>;
    fn summary(&self, codex: &Codex) -> Summary;
    fn progress(&self) -> u32;
    fn score(&self) -> Option<u64>;
    fn stage(&self, codex: &Codex, setting: &Setting) -> askama::Result<String>;
    fn sheet(&self, codex: &Codex) -> askama::Result<String>;
}

impl<G: Staged> Position for G {
    fn advance(&mut self, input: &Input, world: World) -> Result<Outcome> {
        let events = match input {
            Input::Action(action) => self.apply(&parse_action::<G>(action)?, world)?,
            Input::Access(access) => self.change_access(*access, world),
            Input::Abandon => {
                return Ok(Outcome { events: vec![Told::abandoned()], marks: Vec::new() });
            }
            Input::Start(_) => return Err(Error::invalid("This run has already begun.")),
        };
        tell(self, &events, world.codex)
    }

    fn save(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }

    fn view(&self, codex: &Codex) -> Result<Box<RawValue>> {
        Ok(to_raw_value(&Game::view(self, codex))?)
    }

    fn choices(&self, codex: &Codex) -> Result<Vec<Choice>> {
        let choice = |action| {
            let caption = self.describe(&action, codex);
            Ok(Choice {
                action: to_raw_value(&action)?,
                label: caption.label,
                detail: caption.detail,
            })
        };
        self.actions(codex).into_iter().map(choice).collect()
    }

    fn summary(&self, codex: &Codex) -> Summary {
        Game::summary(self, codex)
    }

    fn progress(&self) -> u32 {
        Game::progress(self)
    }

    fn score(&self) -> Option<u64> {
        Game::score(self)
    }

    fn stage(&self, codex: &Codex, setting: &Setting) -> askama::Result<String> {
        Staged::stage(self, codex, setting)
    }

    fn sheet(&self, codex: &Codex) -> askama::Result<String> {
        Staged::sheet(self, codex)
    }
}

fn parse_action<G: Game>(action: &Value) -> Result<G::Action> {
    // Serde would also read an array, by position, and the log should hold one spelling only.
    let parsed = match action {
        Value::Object(_) => {
            serde::Deserialize::deserialize(action).map_err(|error| error.to_string())
        }
        _ => Err("it must be an object".to_owned()),
    };
    parsed.map_err(|why| {
        Error::invalid(format!("That is not an action ({why}). Pick one from the run's actions."))
    })
}

fn tell<G: Game>(game: &G, events: &[G::Event], codex: &Codex) -> Result<Outcome> {
    let told =
        |event| Ok(Told { text: game.narrate(event, codex), facts: serde_json::to_value(event)? });
    Ok(Outcome {
        events: events.iter().map(told).collect::<Result<_>>()?,
        marks: game.marks(events),
    })
}
