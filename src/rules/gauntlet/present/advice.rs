//! Which button to light up. It answers the plain dangers and chances, and leaves the finer play
//! for the player to find.

use crate::rules::battle::effects::statuses::GUARDING;
use crate::rules::battle::{Battle, Luck};
use crate::rules::gauntlet::Action::{self, *};
use crate::rules::gauntlet::moves::first_allowed;
use crate::rules::gauntlet::{Gauntlet, Ruleset};

pub fn most_urgent(run: &Gauntlet, ruleset: &Ruleset) -> Option<Action> {
    let battle = &run.battle(ruleset);
    if run.wins < ruleset.coached_wins { Some(coach(battle)) } else { obvious_move(battle) }
}

/// Nothing, when the obvious move would be the hero's last.
fn obvious_move(battle: &Battle) -> Option<Action> {
    if Attack.surely_wins(battle) {
        return Some(Attack);
    }
    let obvious = if battle.outlook().heavy { Guard } else { Attack };
    obvious.is_survived(battle, Luck::Ordinary).then_some(obvious)
}

fn coach(battle: &Battle) -> Action {
    let outlook = battle.outlook();
    let survives = |action: Action| action.is_survived(battle, Luck::Ordinary);
    let dying = !survives(Attack);
    let hints = Ability.to_move(battle).map(|ability| &ability.effect.hints);
    let rewards_kill = hints.is_some_and(|hints| hints.rewards_kill);
    let stops_blow = hints.is_some_and(|hints| hints.stops_blow);
    first_allowed(
        battle,
        [
            (Ability, &|| rewards_kill && Ability.surely_wins(battle)),
            (Attack, &|| Attack.surely_wins(battle)),
            (Ability, &|| Ability.surely_wins(battle)),
            (Attack, &|| !dying && Attack.winning_chance(battle) > 0),
            (Fireball, &|| dying && Fireball.surely_wins(battle)),
            (Ability, &|| outlook.heavy && stops_blow && survives(Ability)),
            (Guard, &|| outlook.heavy && survives(Guard)),
            (HealthPotion, &|| dying && survives(HealthPotion)),
            (Heal, &|| dying && survives(Heal)),
            (Retreat, &|| dying),
            (Guard, &|| dying && survives(Guard)),
            (Guard, &|| battle.fight.enemy.has(&GUARDING) && outlook.shown.is_some()),
        ],
    )
}
