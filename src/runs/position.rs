//! The type-erased face that the engine sees of any game's state.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::log::{Input, StoredEvent};
use super::stage::RenderContext;
use super::staged::GameUi;
use crate::rules::codex::Codex;
use crate::rules::game::{Game, RunContext, Summary, Unlock};
use crate::web::{Error, Result};

/// What came of one input.
pub struct Outcome {
    pub events: Vec<StoredEvent>,
    pub marks: Vec<Unlock>,
    /// The least time that a person needs for it.
    pub least_millis: u32,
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
pub trait DynGame: Send + Sync {
    fn advance(&mut self, input: &Input, world: RunContext) -> Result<Outcome>;
    fn save(&self) -> Result<String>;
    fn view(&self, codex: &Codex) -> Result<Box<RawValue>>;
    fn choices(&self, codex: &Codex) -> Result<Vec<Choice>>;
    fn summary(&self, codex: &Codex) -> Summary;
    fn opponent(&self, codex: &Codex) -> Option<Summary>;
    fn progress(&self) -> u32;
    fn score(&self) -> Option<u64>;
    fn is_over(&self) -> bool;
    fn class(&self) -> Option<&'static str>;
    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String>;
    fn sheet(&self, codex: &Codex) -> askama::Result<String>;
}

impl<G: GameUi> DynGame for G {
    fn advance(&mut self, input: &Input, world: RunContext) -> Result<Outcome> {
        match input {
            Input::Action(action) => {
                let action = parse_action::<G>(action)?;
                let events = self.apply(&action, world)?;
                let least_millis = G::least_millis(&action);
                Ok(Outcome { least_millis, ..tell(self, &events, world.codex)? })
            }
            Input::Access(access) => {
                let events = self.change_access(*access, world);
                tell(self, &events, world.codex)
            }
            Input::Abandon => Ok(Outcome {
                events: vec![StoredEvent::abandoned()],
                marks: Vec::new(),
                least_millis: 0,
            }),
            Input::Start(_) => Err(Error::invalid("This run has already begun.")),
        }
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

    fn opponent(&self, codex: &Codex) -> Option<Summary> {
        GameUi::opponent(self, codex)
    }

    fn progress(&self) -> u32 {
        Game::progress(self)
    }

    fn score(&self) -> Option<u64> {
        Game::score(self)
    }

    fn is_over(&self) -> bool {
        Game::is_over(self)
    }

    fn class(&self) -> Option<&'static str> {
        Game::class(self)
    }

    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String> {
        GameUi::stage(self, codex, setting)
    }

    fn sheet(&self, codex: &Codex) -> askama::Result<String> {
        GameUi::sheet(self, codex)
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

pub fn tell<G: Game>(game: &G, events: &[G::Event], codex: &Codex) -> Result<Outcome> {
    let told = |event| {
        Ok(StoredEvent { text: game.narrate(event, codex), facts: serde_json::to_value(event)? })
    };
    Ok(Outcome {
        events: events.iter().map(told).collect::<Result<_>>()?,
        marks: game.marks(events),
        least_millis: 0,
    })
}
