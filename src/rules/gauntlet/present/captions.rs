//! What each button says, and why one was refused.

use super::spoils;
use crate::rules::codex::{Ability, Codex};
use crate::rules::game::Caption;
use crate::rules::gauntlet::battle::{Battle, DisabledReason, Swing, Threat};
use crate::rules::gauntlet::{Action, BlowKind, Gauntlet, Stage, tuning};

pub fn caption(run: &Gauntlet, action: Action, codex: &Codex) -> Caption {
    let battle = run.battle();
    let detail = match (action, &run.stage, battle.disabled_reason(action)) {
        (Action::Take, Stage::Victory(won), _) => spoils::weapon_line(&won.loot, codex),
        (Action::Keep, ..) => spoils::weapon_line(&run.hero.weapon, codex),
        (Action::Boon { boon }, ..) => spoils::boon_detail(&run.hero, boon),
        (_, _, Some(disabled_reason)) => disabled_detail(disabled_reason),
        (_, _, None) => move_detail(run, &battle, action),
    };
    Caption { label: label(&battle, action).to_owned(), detail }
}

pub fn refusal(battle: &Battle, action: Action, disabled_reason: DisabledReason) -> String {
    let name = label(battle, action);
    match disabled_reason {
        DisabledReason::NeedsMp(mp) => {
            format!("{name} needs {mp} MP; you have {}.", battle.supplies.mp)
        }
        DisabledReason::NeedsHp(hp) => {
            format!("{name} needs {hp} HP; you have {}.", battle.fight.hero.hp)
        }
        DisabledReason::NoPotion => format!("You have no {}.", name.to_lowercase()),
        DisabledReason::FullHp => "Your HP is already full.".to_owned(),
        DisabledReason::FullMp => "Your MP is already full.".to_owned(),
        DisabledReason::NoAbility => "This hero has no ability.".to_owned(),
        DisabledReason::AbilitySpent => format!("{name} can be used only once a fight."),
        DisabledReason::NoRetreat => {
            format!("You can retreat from an enemy only {} times.", tuning::MAX_RETREATS)
        }
    }
}

fn label(battle: &Battle, action: Action) -> &'static str {
    match action {
        Action::Attack if battle.fight.hero.riposte => "Riposte",
        Action::Attack => "Attack",
        Action::Guard => "Guard",
        Action::Ability => battle.matchup.ability.map_or("Ability", Ability::label),
        Action::Heal => "Heal",
        Action::Fireball => "Fireball",
        Action::HealthPotion => "Health potion",
        Action::MagicPotion => "Magic potion",
        Action::Retreat => "Retreat",
        Action::Take => "Take",
        Action::Keep => "Keep",
        Action::Boon { boon } => boon.label(),
    }
}

fn disabled_detail(disabled_reason: DisabledReason) -> String {
    match disabled_reason {
        DisabledReason::NeedsMp(mp) => format!("Needs {mp} MP"),
        DisabledReason::NeedsHp(hp) => format!("Needs {hp} HP"),
        DisabledReason::NoPotion | DisabledReason::NoRetreat => "None left".to_owned(),
        DisabledReason::FullHp => "HP is full".to_owned(),
        DisabledReason::FullMp => "MP is full".to_owned(),
        DisabledReason::NoAbility => "None".to_owned(),
        DisabledReason::AbilitySpent => "Used this fight".to_owned(),
    }
}

fn move_detail(run: &Gauntlet, battle: &Battle, action: Action) -> String {
    let supplies = battle.supplies;
    let price = format!("{} of {} MP", battle.mp_cost(action), supplies.mp);
    let swing = battle.swing(action);
    let effect = match (action, swing, battle.matchup.ability) {
        (Action::Attack, Some(swing), _) => aim(swing),
        (Action::Guard, ..) => guard_detail(battle),
        (Action::Ability, _, Some(ability)) => ability_detail(run, battle, ability),
        (Action::Heal, ..) => format!("+{} · {price}", battle.heal_amount()),
        (Action::Fireball, ..) => price,
        (Action::HealthPotion, ..) => format!("Full HP · {} left", supplies.health_potions),
        (Action::MagicPotion, ..) => {
            format!("Full MP, free turn · {} left", supplies.magic_potions)
        }
        (Action::Retreat, ..) => {
            format!("Retry at {} HP", battle.matchup.starting_hp(battle.fight.retreats + 1))
        }
        _ => String::new(),
    };
    match swing.map(|swing| (swing.damage, battle.recoil(swing))) {
        Some((damage, Some(recoil))) => format!("{damage} · {effect} · take {}", recoil.amount),
        Some((damage, None)) => format!("{damage} · {effect}"),
        None => effect,
    }
}

fn aim(swing: Swing) -> String {
    match swing.kind {
        BlowKind::Riposte => "cannot miss".to_owned(),
        _ => format!("{}% to hit", swing.hit_percent),
    }
}

fn guard_detail(battle: &Battle) -> String {
    let threat = battle.threat();
    let and_more = if threat.unseen > 0 { "+" } else { "" };
    let riposte = if battle.fight.hero.riposte { "" } else { ", riposte" };
    match (threat.shown, threat.unseen) {
        (0, 0) => "No blow is coming".to_owned(),
        (0, _) => format!("Take {}% of a blow", battle.guarded_percent()),
        (shown, _) => format!("Take {}{and_more}{riposte}", battle.through_guard(shown)),
    }
}

/// What an ability does besides its blow.
fn ability_detail(run: &Gauntlet, battle: &Battle, ability: Ability) -> String {
    match ability {
        Ability::ShieldBash => "stuns".to_owned(),
        Ability::Backstab | Ability::Reckoning => "cannot miss".to_owned(),
        Ability::Siphon => {
            let room = battle.supplies.max_mp - battle.supplies.mp;
            format!("+{} MP", tuning::SIPHON_MP.min(room))
        }
        Ability::Smite => format!("+{} HP · {} MP", battle.smite_heal_amount(), tuning::SMITE_MP),
        Ability::PinningShot => format!("slows {}%", tuning::PINNED_SLOWER_PERCENT),
        Ability::Frenzy => format!("costs {} HP", battle.frenzy_cost()),
        Ability::Flurry => "free turn".to_owned(),
        Ability::RaiseDead => format!("{} each turn", battle.servant_damage()),
        Ability::Envenom => format!("then {} a turn", battle.venom_damage()),
        Ability::Parry => match battle.threat() {
            Threat { shown: 0, unseen: 0, .. } => "No blow is coming".to_owned(),
            Threat { shown: 0, .. } => "Turn a blow back".to_owned(),
            Threat { shown, .. } => format!("Turn back for {}", battle.parry_damage(shown)),
        },
        Ability::Harvest if run.can_harvest() => format!("+{} Attack", tuning::HARVEST_ATTACK),
        Ability::Harvest => "no harvest".to_owned(),
    }
}
