//! Meeting a dilemma, and answering it.

use serde::{Deserialize, Serialize};

use super::dilemmas::{Answer, Dilemma};
use super::effect::Effect;
use super::event::{Fact, Tone};
use super::step::{Step, Stream};
use super::{Trail, route};
use crate::rules::dice::Dice;

/// A dilemma that awaits its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fork {
    pub dilemma: Dilemma,
    pub who: usize,
}

impl Trail {
    pub(super) fn check_answer(&self, option: usize) -> Result<(), String> {
        let options = self.fork.ok_or("There is no choice to make.")?.dilemma.script().options;
        let unknown = || format!("option must be from 0 to {}.", options.len() - 1);
        let price = options.get(option).ok_or_else(unknown)?.price;
        price.map_or(Ok(()), |(good, amount)| self.afford(good, amount))
    }

    pub(super) fn prompt(&self, fork: Fork) -> String {
        fork.dilemma.script().prompt.replace("{who}", &self.called(fork.who))
    }

    /// No shortcut may lead past a checkpoint.
    fn has_room_for(&self, answer: &Answer) -> bool {
        let room = route::stop_after(self.travelled).at - self.travelled;
        let is_too_long = |effect: &Effect| matches!(effect, Effect::Shortcut(by) if *by >= room);
        !answer.outcome.effects.iter().any(is_too_long)
    }
}

impl Step<'_> {
    pub fn meet_dilemma(&mut self, who: usize, dice: &mut Dice) {
        let trail = &mut *self.trail;
        let fits = |dilemma: &Dilemma| {
            !trail.met.contains(dilemma)
                && dilemma.script().options.iter().all(|answer| trail.has_room_for(answer))
        };
        let fitting: Vec<_> = Dilemma::ALL.into_iter().filter(fits).collect();
        let Some(&dilemma) = dice.pick(&fitting) else { return };
        let fork = Fork { dilemma, who };
        trail.met.push(dilemma);
        trail.fork = Some(fork);
        let prompt = trail.prompt(fork);
        self.write(Fact::Faced { dilemma, who }, Tone::Milestone, prompt);
    }

    pub fn answer(&mut self, option: usize) {
        let Some(Fork { dilemma, who }) = self.trail.fork.take() else { return };
        let answer = dilemma.script().options.swap_remove(option);
        if let Some((good, amount)) = answer.price {
            self.trail.stores.take(good, amount);
        }
        let outcome = match answer.risk {
            Some((percent, worse)) if self.dice(Stream::Answer).chance(percent) => worse,
            _ => answer.outcome,
        };
        self.undergo(outcome, who, Fact::Chose { dilemma, option, who });
        self.settle();
    }
}
