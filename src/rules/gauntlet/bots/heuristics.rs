//! Rules of thumb for a fight: quick enough to play out many imagined ones with.

use crate::rules::battle::effects::statuses::{GUARDING, RIPOSTE_READY};
use crate::rules::battle::{Battle, Luck, Outlook};
use crate::rules::gauntlet::Action::{self, *};
use crate::rules::gauntlet::moves::first_allowed;

/// How much of the enemy's Attack gets through on an average turn, with good guarding.
const DAMAGE_TAKEN_PERCENT: u64 = 65;

/// The damage that the hero should expect before winning, as a percentage of the hero's HP.
pub fn danger(battle: &Battle) -> u64 {
    let (hero, enemy) = (&battle.fight.hero, &battle.fight.enemy);
    let hero_turns = enemy.hp * DAMAGE_TAKEN_PERCENT / hero.stats.attack;
    let enemy_turns = hero_turns.saturating_mul(enemy.stats.speed) / hero.stats.speed;
    enemy_turns.saturating_mul(enemy.stats.attack) / hero.hp
}

/// Whether the fight would be lost without spending something.
fn is_close(battle: &Battle) -> bool {
    danger(battle) > 100
}

pub fn choose(battle: &Battle) -> Action {
    if let Some(finisher) = finisher(battle) {
        return finisher;
    }
    let outlook = battle.outlook();
    let preferred = preferred(battle, outlook);
    if is_clearly_safe(battle, preferred, outlook) || survives(battle, preferred) {
        preferred
    } else {
        rescue(battle, outlook)
    }
}

/// A move that surely wins.
fn finisher(battle: &Battle) -> Option<Action> {
    let ability = Ability.allowed_move(battle).filter(|_| Ability.surely_wins(battle));
    match ability {
        Some(ability) if ability.effect.hints.rewards_kill => Some(Ability),
        _ if is_within_reach(battle) && Attack.surely_wins(battle) => Some(Attack),
        _ => ability.map(|_| Ability),
    }
}

/// A generous guess, which saves working out an attack that cannot win.
fn is_within_reach(battle: &Battle) -> bool {
    let (hero, enemy) = (&battle.fight.hero, &battle.fight.enemy);
    enemy.hp <= hero.stats.attack * if hero.has(&RIPOSTE_READY) { 4 } else { 2 }
}

/// A generous guess, which saves playing a move to see whether the hero lives.
fn is_clearly_safe(battle: &Battle, action: Action, outlook: Outlook) -> bool {
    let attack = battle.fight.enemy.stats.attack;
    let shown = outlook.shown.unwrap_or(0) * if outlook.heavy { 1 } else { 2 };
    let blows = shown + attack * outlook.enemy_turns.saturating_sub(1) as u64;
    battle.fight.hero.hp > attack / 2 + if action == Guard { blows / 2 } else { blows }
}

/// A lucky strike ends far more runs than the caution costs.
fn survives(battle: &Battle, action: Action) -> bool {
    action.is_survived(battle, Luck::Bad)
}

/// The best move if death were not a risk this turn.
fn preferred(battle: &Battle, outlook: Outlook) -> Action {
    let (hero, enemy) = (&battle.fight.hero, &battle.fight.enemy);
    let close = is_close(battle);
    let (riposte, guarded) = (hero.has(&RIPOSTE_READY), enemy.has(&GUARDING));
    let ability_is_due = || {
        let ability = Ability.allowed_move(battle);
        ability.is_some_and(|it| (it.effect.hints.is_due)(battle, it, outlook, close))
    };
    let would_counter = || enemy.effects().iter().any(|it| it.effect.hints.punishes_striking_guard);
    first_allowed(
        battle,
        [
            (MagicPotion, &|| close && battle.supplies.mp < battle.rules.heal_mp),
            (Ability, &ability_is_due),
            (Guard, &|| outlook.heavy || outlook.may_be_attacked() && (!riposte || guarded)),
            (Heal, &|| guarded && close && hero.missing_hp() * 4 > hero.stats.hp),
            (Guard, &|| guarded && (riposte || would_counter())),
            (Fireball, &|| close && !guarded && !riposte),
        ],
    )
}

/// The cheapest way to see another turn.
fn rescue(battle: &Battle, outlook: Outlook) -> Action {
    let guard_pays = outlook.heavy || !battle.fight.hero.has(&RIPOSTE_READY);
    first_allowed(
        battle,
        [
            (Fireball, &|| Fireball.surely_wins(battle)),
            (Ability, &|| survives(battle, Ability)),
            (Guard, &|| guard_pays && survives(battle, Guard)),
            (Heal, &|| survives(battle, Heal)),
            (HealthPotion, &|| survives(battle, HealthPotion)),
            (Retreat, &|| true),
            (Guard, &|| survives(battle, Guard)),
        ],
    )
}
