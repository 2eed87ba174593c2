//! Which button to light up. It answers the plain dangers and chances, and leaves the finer play
//! for the player to find.

use crate::rules::codex::Ability;
use crate::rules::gauntlet::Action;
use crate::rules::gauntlet::battle::Battle;
use crate::rules::gauntlet::tuning::COACHED_WINS;

pub fn most_urgent(battle: &Battle, wins: u32) -> Action {
    if wins < COACHED_WINS { coach(battle) } else { state_the_obvious(battle) }
}

fn state_the_obvious(battle: &Battle) -> Action {
    battle.first_open([
        (Action::Attack, battle.surely_kills(Action::Attack)),
        (Action::Guard, battle.threat().heavy),
    ])
}

fn coach(battle: &Battle) -> Action {
    let threat = battle.threat();
    let survives = |action| battle.survives(action, threat);
    let dying = !survives(Action::Attack);
    let may_kill = battle.swing(Action::Attack).is_some_and(|swing| battle.finishes(swing));
    let can_cancel = battle.has_ready(Ability::ShieldBash) || battle.has_ready(Ability::Parry);
    battle.first_open([
        (
            Action::Ability,
            battle.has_ready(Ability::Harvest) && battle.surely_kills(Action::Ability),
        ),
        (Action::Attack, battle.surely_kills(Action::Attack)),
        (Action::Ability, battle.surely_kills(Action::Ability)),
        (Action::Attack, may_kill && !dying),
        (Action::Fireball, dying && battle.surely_kills(Action::Fireball)),
        (Action::Ability, threat.heavy && can_cancel && survives(Action::Ability)),
        (Action::Guard, threat.heavy && survives(Action::Guard)),
        (Action::HealthPotion, dying && survives(Action::HealthPotion)),
        (Action::Heal, dying && survives(Action::Heal)),
        (Action::Retreat, dying),
        (Action::Guard, dying && survives(Action::Guard)),
    ])
}
