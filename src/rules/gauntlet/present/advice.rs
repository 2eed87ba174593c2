//! Which button to light up. It answers the plain dangers and chances, and leaves the finer play
//! for the player to find.

use crate::rules::codex::Ability;
use crate::rules::gauntlet::battle::Battle;
use crate::rules::gauntlet::{Action, IntentKind};

pub fn most_urgent(battle: &Battle) -> Action {
    let Battle { matchup, fight, .. } = battle;
    let open = |action| battle.hindrance(action).is_none();
    let kills = |action, least_chance| {
        let swing = battle.swing(action).filter(|_| open(action));
        swing.is_some_and(|swing| battle.finishes(swing) && swing.hit_percent >= least_chance)
    };
    let has = |ability| matchup.ability == Some(ability) && open(Action::Ability);

    let hp = fight.hero.hp;
    let blow = battle.imminent_damage().unwrap_or(0);
    let heavy = blow > 0 && fight.intent.kind == IntentKind::Heavy;
    let poison = if fight.hero.poison_turns > 0 { battle.poison_damage() } else { 0 };
    let recoil = battle.swing(Action::Attack).and_then(|swing| battle.recoil(swing));
    let recoil = recoil.map_or(0, |blow| blow.amount);
    let unseen = matchup.enemy.attack * battle.enemy_turns_ahead().saturating_sub(1) as u64;
    let threat = blow + unseen;
    let dying = threat + poison + recoil >= hp;
    let guard_holds = battle.through_guard(threat) + poison < hp;

    let in_order = [
        (Action::Ability, has(Ability::Harvest) && kills(Action::Ability, 100)),
        (Action::Attack, kills(Action::Attack, 100)),
        (Action::Ability, kills(Action::Ability, 100)),
        (Action::Attack, !dying && kills(Action::Attack, 0)),
        (Action::Fireball, dying && kills(Action::Fireball, 100)),
        (
            Action::Ability,
            heavy && unseen == 0 && (has(Ability::ShieldBash) || has(Ability::Parry)),
        ),
        (Action::Guard, heavy && guard_holds),
        (Action::HealthPotion, dying && threat < matchup.hero.hp),
        (Action::Heal, dying && threat < hp + battle.heal_amount()),
        (Action::Retreat, dying),
        (Action::Guard, dying && guard_holds),
    ];
    let found = in_order.into_iter().find(|&(action, called_for)| called_for && open(action));
    found.map_or(Action::Attack, |(action, _)| action)
}
