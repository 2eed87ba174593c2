//! Two ways to drive a wagon. They measure the Trail's balance, so only tests use them.

use crate::rules::bots::Bot;
use crate::rules::game::Game;
use crate::rules::game::ReadContext;
use crate::rules::trail::party::Good;
use crate::rules::trail::river::{Crossing, FARE_IN_PELTS, Water};
use crate::rules::trail::tuning::{DANGER, RATION, SICK_TOIL};
use crate::rules::trail::{Action, Trail, View};

/// Only continues. It fords every river, and takes the first answer to a dilemma.
pub struct Headlong;

impl Bot<Trail> for Headlong {
    fn choose(&mut self, trail: &Trail, context: ReadContext) -> Option<Action> {
        trail.actions(context).into_iter().find(|action| *action != Action::PressOn {})
    }
}

/// Keeps everyone fed and out of danger, cures the sick, takes no gamble, and runs for the pass
/// when it is near or winter leaves no choice.
pub struct Careful;

impl Bot<Trail> for Careful {
    fn choose(&mut self, trail: &Trail, context: ReadContext) -> Option<Action> {
        let (view, legal) = (trail.view(context), trail.actions(context));
        let wishes =
            [cures(&view), answers(&view), trades(&view), camp(trail, &view), onward(&view)];
        wishes.into_iter().flatten().find(|wish| legal.contains(wish))
    }
}

/// The weakest first.
fn cures(view: &View) -> Vec<Action> {
    let mut travellers: Vec<_> = (0..view.party.len()).collect();
    travellers.sort_by_key(|who| view.party[*who].health);
    travellers.into_iter().map(|traveller| Action::UseMedicine { traveller }).collect()
}

fn answers(view: &View) -> Vec<Action> {
    let options = view.dilemma.iter().flat_map(|question| question.slug.script().options);
    let safe = options.enumerate().filter(|(_, answer)| answer.risk.is_none());
    safe.map(|(option, _)| Action::Choose { option }).collect()
}

/// Sells its pelts once there are more than a ferry takes.
fn trades(view: &View) -> Vec<Action> {
    let Some(post) = &view.post else { return Vec::new() };
    let has_spare = view.river.is_none() && view.stores.pelts > FARE_IN_PELTS;
    let sales =
        post.offers.iter().filter(|offer| (offer.give, offer.get) == (Good::Pelts, Good::Food));
    sales.filter(|_| has_spare).map(|offer| offer.taken(post.most(offer, view.stores))).collect()
}

fn camp(trail: &Trail, view: &View) -> Vec<Action> {
    let (food, weakest) = (view.stores.food, trail.weakest());
    let is_hungry = food < (view.to_go * RATION).min(30);
    let is_weak = weakest <= (DANGER + 10).min(view.to_go * SICK_TOIL + 10);
    if view.winter_in <= view.to_go {
        Vec::new()
    } else if is_hungry || (is_weak && food < 40) {
        vec![Action::HuntUntilStocked {}]
    } else if is_weak {
        vec![Action::RestUntilFit {}]
    } else {
        Vec::new()
    }
}

fn onward(view: &View) -> Vec<Action> {
    let ways = match view.river.as_ref().map(|river| river.water) {
        None => return vec![Action::PressOn {}],
        Some(Water::Low) => [Crossing::Ford, Crossing::Float],
        Some(Water::High | Water::Flood) => [Crossing::Ferry, Crossing::Float],
    };
    ways.map(|by| Action::Cross { by }).to_vec()
}
