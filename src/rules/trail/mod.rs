//! The Trail: five travellers and a wagon, racing winter to the pass.

mod achievements;
mod action;
#[cfg(test)]
pub mod bots;
mod captions;
mod day;
mod dilemmas;
mod effect;
mod event;
mod fork;
pub mod happenings;
pub mod party;
pub mod river;
pub mod route;
mod step;
#[cfg(test)]
mod tests;
pub mod trade;
pub mod tuning;
mod view;

use serde::{Deserialize, Serialize};

pub use self::action::Action;
pub use self::dilemmas::Dilemma;
pub use self::effect::days;
use self::event::Tone;
pub use self::event::{Ending, Event, Fact, Snapshot, Work};
use self::fork::Fork;
use self::party::{Stores, Traveller};
use self::river::Water;
use self::route::{Region, Season};
use self::step::{Step, Stream};
use self::trade::Post;
use self::tuning::*;
pub use self::view::View;
use super::codex::Picture;
use super::game::{
    Achievement, Caption, Game, ReadContext, Refusal, RunContext, Setup, Summary, Unlock,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    party: [Traveller; PARTY_SIZE],
    stores: Stores,
    day: u32,
    travelled: u32,
    /// The trader, at a checkpoint.
    post: Option<Post>,
    /// The river that is yet to be crossed.
    water: Option<Water>,
    fork: Option<Fork>,
    met: Vec<Dilemma>,
    ferries: u32,
    ending: Option<Ending>,
}

impl Trail {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            day: self.day,
            travelled: self.travelled,
            season: Season::on(self.day),
            region: Region::at(self.travelled),
            stores: self.stores,
            health: self.party.each_ref().map(|traveller| traveller.health),
            sick: self.party.each_ref().map(|traveller| traveller.sick),
        }
    }

    pub fn living(&self) -> Vec<usize> {
        (0..PARTY_SIZE).filter(|who| self.party[*who].is_alive()).collect()
    }

    /// The lowest health among the living.
    pub fn weakest(&self) -> u32 {
        self.living().into_iter().map(|who| self.party[who].health).min().unwrap_or(0)
    }

    fn called(&self, who: usize) -> String {
        party::called(&self.party, who)
    }
}

impl Game for Trail {
    const SLUG: &'static str = "trail";
    const FORMAT: i16 = 1;
    const RULESETS: &'static [()] = &[()];
    const VARIANTS: &'static [&'static str] = &["standard"];

    type Ruleset = ();
    type Action = Action;
    type Event = Event;
    type View = View;

    fn start(setup: &Setup, context: RunContext) -> Result<(Self, Vec<Event>), Refusal> {
        if setup.hero.is_some() {
            return Err(Refusal::Illegal("The Trail has no heroes. Give names instead.".into()));
        }
        let typed = if setup.names.is_empty() { setup.name.as_slice() } else { &setup.names };
        let mut trail = Self {
            party: party::gather(typed, &mut context.seed.dice(Stream::Names as u64, 0)),
            stores: Stores { food: FIRST_FOOD, medicine: FIRST_MEDICINE, pelts: 0 },
            day: 0,
            travelled: 0,
            post: None,
            water: None,
            fork: None,
            met: Vec::new(),
            ferries: 0,
            ending: None,
        };
        let names = trail.party.iter().map(|traveller| traveller.name.clone()).collect();
        let goal = route::stop_after(LENGTH).name;
        let entry = format!("You set out for {goal}. {}", Region::Meadows.greeting());
        let mut step = Step::new(&mut trail, context.seed);
        step.write(Fact::SetOut { names }, Tone::Milestone, entry);
        let events = step.events;
        Ok((trail, events))
    }

    fn apply(&mut self, action: &Action, context: RunContext) -> Result<Vec<Event>, Refusal> {
        self.check(action).map_err(Refusal::Illegal)?;
        let mut step = Step::new(self, context.seed);
        match action {
            Action::PressOn {} => step.keep_at(Work::Travel),
            Action::Continue {} => step.spend_day(Work::Travel),
            Action::RestUntilFit {} => step.keep_at(Work::Rest),
            Action::Rest {} => step.spend_day(Work::Rest),
            Action::HuntUntilStocked {} => step.keep_at(Work::Hunt),
            Action::Hunt {} => step.spend_day(Work::Hunt),
            Action::Cross { by } => step.cross(*by),
            Action::Choose { option } => step.answer(*option),
            Action::UseMedicine { traveller } => step.cure(*traveller),
            Action::Trade { give, get, amount } => {
                step.trade(step.trail.deal(*give, *get, amount).map_err(Refusal::Illegal)?);
            }
        }
        Ok(step.events)
    }

    fn actions(&self, _: ReadContext) -> Vec<Action> {
        self.legal_actions()
    }

    fn describe(&self, action: &Action, _: ReadContext) -> Caption {
        self.caption(action)
    }

    fn narrate(&self, event: &Event, _: ReadContext) -> Option<String> {
        let entry = event.entry.as_ref()?;
        Some(format!("Day {}. {entry}", event.after.day))
    }

    fn view(&self, _: ReadContext) -> View {
        View::of(self)
    }

    fn achievements() -> Vec<Achievement> {
        achievements::all()
    }

    fn unlocks(&self, events: &[Event]) -> Vec<Unlock> {
        achievements::earned(self, events)
    }

    fn summary(&self, _: ReadContext) -> Summary {
        let (day, alive) = (self.day, self.living().len());
        let detail = match self.ending {
            None => format!("Day {day} · {alive} alive"),
            Some(Ending::Arrived) => format!("{alive} arrived on day {day}"),
            Some(Ending::Perished) => format!("Perished on day {day}"),
            Some(Ending::SnowedIn) => format!("Snowed in, {} short", days(LENGTH - self.travelled)),
        };
        let picture = Picture {
            icon: "old-wagon".into(),
            colour_top: "#fff1d6".into(),
            colour_bottom: "#d9964f".into(),
            upload: None,
        };
        Summary { title: format!("{}’s party", self.party[0].name), detail, picture }
    }

    fn progress(&self) -> u32 {
        self.travelled
    }

    /// One survivor outweighs any haste, and any arrival outweighs any loss.
    fn score(&self) -> Option<u64> {
        let points = match self.ending? {
            Ending::Arrived => {
                self.living().len() as u32 * SURVIVOR_POINTS
                    + WINTER.saturating_sub(self.day) * SPARE_DAY_POINTS
            }
            Ending::Perished | Ending::SnowedIn => self.travelled,
        };
        Some(points.into())
    }
}
