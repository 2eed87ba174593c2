//! A word of advice, and the button that it points at.

use crate::rules::trail::river::FARE_IN_PELTS;
use crate::rules::trail::tuning::{DANGER, LENGTH, LOW_FOOD, RATION, SICK_TOIL, WINTER};
use crate::rules::trail::{Action, Trail, View};

/// This near the end, a long order would waste days.
const HOME_STRETCH: u32 = 8;

pub struct Hint {
    pub action: Action,
    pub text: &'static str,
}

pub fn hint(trail: &Trail, view: &View) -> Option<Hint> {
    if view.dilemma.is_some() {
        return None;
    }
    let (action, text) = need(trail, view).unwrap_or((Action::PressOn {}, remark(view)));
    Some(Hint { action, text })
}

fn need(trail: &Trail, view: &View) -> Option<(Action, &'static str)> {
    let is_weak = trail.weakest() <= DANGER.min(view.to_go * SICK_TOIL + 10);
    let reserve = LOW_FOOD * if is_weak { 3 } else { 2 };
    let is_hungry = view.stores.food <= reserve && view.stores.food < view.to_go * RATION;
    let (rest, hunt) = match view.to_go {
        ..=HOME_STRETCH => (Action::Rest {}, Action::Hunt {}),
        _ => (Action::RestUntilFit {}, Action::HuntUntilStocked {}),
    };
    if view.winter_in <= view.to_go {
        None
    } else if is_hungry && view.here.is_some() {
        Some((Action::Continue {}, "Food is short. Trade for some, or move on and hunt."))
    } else if is_hungry {
        Some((hunt, "Food is short. With none, each day costs triple."))
    } else if is_weak {
        Some((rest, "One mishap could now be someone’s last. Rest."))
    } else {
        None
    }
}

fn remark(view: &View) -> &'static str {
    if view.winter_in < view.to_go {
        "Winter will reach the pass before you do."
    } else if view.winter_in == view.to_go {
        "There is not a day to spare."
    } else if view.day == 0 {
        "Press on, until something needs you."
    } else if view.post.is_some() && view.stores.pelts > FARE_IN_PELTS {
        "Pelts buy food here, which saves days of hunting."
    } else if view.stores.medicine > 0 && view.party.iter().any(|traveller| traveller.sick) {
        "The sick tire faster, and may get worse. Cure them."
    } else if view.day * LENGTH > view.travelled * WINTER {
        "Winter is gaining. A risk may be worth it now."
    } else {
        "You are ahead of winter, the pale band on the map."
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::bots::{self, Bot};
    use crate::rules::codex::Codex;
    use crate::rules::dice::Seed;
    use crate::rules::game::ReadContext;
    use crate::rules::game::{Access, Game, RunContext, Setup};
    use crate::rules::trail::Ending;

    /// Cures the sick, does as the hint says, and otherwise makes the last choice on offer.
    struct Newcomer;

    impl Bot<Trail> for Newcomer {
        fn choose(&mut self, trail: &Trail, context: ReadContext) -> Option<Action> {
            let advised = hint(trail, &trail.view(context)).map(|hint| hint.action);
            let rank = |action: &Action| match action {
                Action::UseMedicine { .. } => 3,
                _ if Some(action) == advised.as_ref() => 2,
                Action::Choose { .. } | Action::Cross { .. } => 1,
                _ => 0,
            };
            trail.actions(context).into_iter().max_by_key(rank)
        }
    }

    #[test]
    fn following_the_hints_usually_arrives() {
        let (codex, setup) = (Codex::shipped(), Setup::new("standard", Access::Premium));
        let arrives = |number: &u64| {
            let world =
                RunContext { seed: &Seed::numbered(7, *number), codex: &codex, ruleset: &() };
            let trail = bots::play(&mut Newcomer, &setup, world, 100, |_, _| {}).unwrap();
            trail.view(crate::rules::game::ReadContext { codex: &codex, ruleset: &() }).ending
                == Some(Ending::Arrived)
        };
        let arrivals = (0..200).filter(arrives).count();
        assert!(arrivals >= 120, "{arrivals} of 200");
    }
}
