//! What a player can ask for, and when.

use serde::{Deserialize, Serialize};
use serde_json::Number;
use utoipa::ToSchema;

use super::party::Good;
use super::river::Crossing;
use super::tuning::{FIT, PARTY_SIZE, STOCKED};
use super::{Trail, route};

// The empty braces make serde refuse unknown fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = TrailAction)]
pub enum Action {
    PressOn {},
    Continue {},
    RestUntilFit {},
    Rest {},
    HuntUntilStocked {},
    Hunt {},
    Cross {
        by: Crossing,
    },
    /// Answers a dilemma. Options count from 0.
    Choose {
        option: usize,
    },
    /// Travellers count from 0.
    UseMedicine {
        traveller: usize,
    },
    /// Takes an offer `amount` times. Any number is read, so that a bad one can be told why.
    Trade {
        give: Good,
        get: Good,
        #[schema(value_type = u32)]
        amount: Number,
    },
}

impl Action {
    pub const DAILY: [Self; 6] = [
        Self::PressOn {},
        Self::Continue {},
        Self::RestUntilFit {},
        Self::Rest {},
        Self::HuntUntilStocked {},
        Self::Hunt {},
    ];
}

impl Trail {
    /// The ways onward come first.
    pub(super) fn legal_actions(&self) -> Vec<Action> {
        let options = self.fork.map_or(0, |fork| fork.dilemma.script().options.len());
        let answers = (0..options).map(|option| Action::Choose { option });
        answers
            .chain(Crossing::ALL.map(|by| Action::Cross { by }))
            .chain(Action::DAILY)
            .chain((0..PARTY_SIZE).map(|traveller| Action::UseMedicine { traveller }))
            .chain(self.post.iter().flat_map(|post| post.ready_made(self.stores)))
            .filter(|action| self.check(action).is_ok())
            .collect()
    }

    /// Why `action` cannot be taken now, if it cannot.
    pub fn check(&self, action: &Action) -> Result<(), String> {
        use Action::*;
        let refuse = |why: &str| Err(why.to_owned());
        match action {
            _ if self.ending.is_some() => refuse("This journey is over."),
            UseMedicine { traveller } => self.check_cure(*traveller),
            Choose { option } => self.check_answer(*option),
            _ if self.fork.is_some() => refuse("There is a choice to make first."),
            PressOn {} | Continue {} if self.water.is_some() => {
                refuse("A river is in the way. Ford it, float over or pay the ferry.")
            }
            Hunt {} | HuntUntilStocked {} if route::stop_at(self.travelled).is_some() => {
                refuse("No game near a checkpoint.")
            }
            HuntUntilStocked {} if self.stores.food >= STOCKED => refuse("The wagon is stocked."),
            RestUntilFit {} if self.weakest() >= FIT => refuse("Everyone is fit."),
            RestUntilFit {} if self.stores.food == 0 => refuse("Nobody heals without food."),
            PressOn {}
            | Continue {}
            | RestUntilFit {}
            | Rest {}
            | HuntUntilStocked {}
            | Hunt {} => Ok(()),
            Cross { by } => self.check_crossing(*by),
            Trade { give, get, amount } => self.deal(*give, *get, amount).map(drop),
        }
    }

    fn check_cure(&self, who: usize) -> Result<(), String> {
        match self.party.get(who) {
            None => Err(format!("traveller must be from 0 to {}.", PARTY_SIZE - 1)),
            Some(dead) if !dead.is_alive() => Err(format!("{} is dead.", self.called(who))),
            Some(well) if !well.sick => Err(format!("{} is not sick.", self.called(who))),
            Some(_) => self.afford(Good::Medicine, 1),
        }
    }

    /// Having exactly the price is enough.
    pub(super) fn afford(&self, good: Good, price: u32) -> Result<(), String> {
        match self.stores.of(good) {
            held if held < price => {
                Err(format!("Needs {}, and you have {held}.", good.count(price)))
            }
            _ => Ok(()),
        }
    }
}
