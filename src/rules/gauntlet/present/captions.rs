//! What each button says.

use super::rewards;
use crate::rules::game::{Caption, ReadContext};
use crate::rules::gauntlet::{Action, Gauntlet, Ruleset, Stage};

pub fn caption(run: &Gauntlet, action: Action, context: ReadContext<Ruleset>) -> Caption {
    let ReadContext { codex, ruleset } = context;
    let (label, detail) = match (action, &run.stage) {
        (Action::Take, Stage::Victory(won)) => ("Take", rewards::weapon_line(&won.loot, codex)),
        (Action::Take, _) => ("Take", String::new()),
        (Action::Keep, _) => ("Keep", rewards::weapon_line(&run.hero.weapon, codex)),
        (Action::Boon { boon }, _) => {
            (boon.label(), rewards::boon_detail(&run.hero, boon, ruleset))
        }
        _ => {
            let battle = run.battle(ruleset);
            match action.to_move(&battle) {
                Some(chosen) => (chosen.label(), battle.detail(chosen)),
                None => ("Ability", "None".to_owned()),
            }
        }
    };
    Caption { label: label.to_owned(), detail }
}
