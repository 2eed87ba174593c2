//! Rules of thumb for a fight: quick enough to play out many imagined ones with.

use crate::rules::codex::{Ability, Behaviour};
use crate::rules::gauntlet::battle::{Battle, Threat};
use crate::rules::gauntlet::{Action, IntentKind, Side, tuning};

/// How much of the enemy's Attack gets through on an average turn, with good guarding.
const DAMAGE_TAKEN_PERCENT: u64 = 65;

/// The damage that the hero should expect before winning, as a percentage of the hero's HP.
pub fn danger(battle: &Battle) -> u64 {
    let (hero, enemy) = (battle.matchup.hero, battle.matchup.enemy);
    let hero_turns = battle.fight.enemy.hp * DAMAGE_TAKEN_PERCENT / hero.attack;
    let enemy_turns = hero_turns.saturating_mul(enemy.speed) / hero.speed;
    enemy_turns.saturating_mul(enemy.attack) / battle.fight.hero.hp
}

/// Whether the fight would be lost without spending something.
pub fn is_close(battle: &Battle) -> bool {
    danger(battle) > 100
}

pub fn choose(battle: &Battle) -> Action {
    if battle.has_ready(Ability::Harvest) && battle.surely_kills(Action::Ability) {
        return Action::Ability;
    }
    let mut finishers = [Action::Attack, Action::Ability].into_iter();
    if let Some(finisher) = finishers.find(|&action| battle.surely_kills(action)) {
        return finisher;
    }
    // A lucky strike ends far more runs than the caution costs.
    let threat = battle.threat().with_luck();
    let wish = wish(battle, threat);
    if battle.survives(wish, threat) { wish } else { rescue(battle, threat) }
}

/// The best move if death were not a risk this turn.
fn wish(battle: &Battle, threat: Threat) -> Action {
    let Battle { matchup, fight, supplies } = battle;
    let close = is_close(battle);
    let (riposte, guarded) = (fight.hero.riposte, fight.enemy.guarding);
    let hurt = battle.missing_hp(Side::Hero) * 4 > matchup.hero.hp;
    let in_order = [
        (Action::MagicPotion, close && supplies.mp < tuning::HEAL_MP),
        (Action::Ability, ability_is_due(battle, threat, close)),
        (Action::Guard, threat.heavy || threat.total() > 0 && (!riposte || guarded)),
        (Action::Heal, guarded && close && hurt),
        (Action::Guard, guarded && (riposte || matchup.faces(Behaviour::Duellist))),
        (Action::Fireball, close && !guarded && !riposte),
    ];
    battle.first_open(in_order)
}

fn ability_is_due(battle: &Battle, threat: Threat, close: bool) -> bool {
    let Battle { matchup, fight, supplies } = battle;
    let Some(ability) = matchup.ability else { return false };
    let clear_shot = !fight.enemy.guarding && !threat.heavy;
    match ability {
        Ability::ShieldBash => threat.heavy || clear_shot && fight.intent.damage.is_some(),
        Ability::Backstab if fight.intent.kind == IntentKind::Heavy => !fight.enemy.guarding,
        Ability::Backstab => clear_shot && battle.enemy_is_wounded() && threat.total() == 0,
        Ability::Siphon => clear_shot && supplies.mp + tuning::SIPHON_MP <= supplies.max_mp,
        Ability::Smite => clear_shot && close && battle.missing_hp(Side::Hero) > 0,
        Ability::Frenzy => clear_shot && !fight.hero.riposte && threat.shown == 0,
        Ability::Flurry => !fight.enemy.guarding,
        Ability::PinningShot | Ability::RaiseDead | Ability::Envenom => !threat.heavy,
        Ability::Parry => threat.shown > 0,
        Ability::Reckoning => clear_shot && fight.hero.hp * 2 < matchup.hero.hp,
        Ability::Harvest => false,
    }
}

/// The cheapest way to see another turn.
fn rescue(battle: &Battle, threat: Threat) -> Action {
    let saves = |action| (action, battle.survives(action, threat));
    let guard_holds = battle.survives(Action::Guard, threat);
    battle.first_open([
        (Action::Fireball, battle.surely_kills(Action::Fireball)),
        saves(Action::Ability),
        (Action::Guard, guard_holds && (threat.heavy || !battle.fight.hero.riposte)),
        saves(Action::Heal),
        saves(Action::HealthPotion),
        (Action::Retreat, true),
        (Action::Guard, guard_holds),
    ])
}
