//! The two fighters' cards.

use crate::rules::codex::{Codex, Effect};
use crate::rules::gauntlet::battle::Battle;
use crate::rules::gauntlet::enemy::Enemy;
use crate::rules::gauntlet::pool::blueprint;
use crate::rules::gauntlet::stats::dodge_percent;
use crate::rules::gauntlet::view::{Fighter, StatusView, Trait, WeaponView};
use crate::rules::gauntlet::weapon::Weapon;
use crate::rules::gauntlet::{Gauntlet, IntentKind, Side, Stage, Status, tuning};

pub fn fighter(run: &Gauntlet, side: Side, codex: &Codex) -> Fighter {
    let Gauntlet { hero, enemy, .. } = run;
    let (slug, level, own_stats, weapon) = match side {
        Side::Hero => (&hero.slug, hero.level, hero.stats, &hero.weapon),
        Side::Enemy => (&enemy.slug, enemy.level, enemy.stats, &enemy.weapon),
    };
    let entry = blueprint(codex, slug);
    let stats = own_stats + weapon.stats;
    let resting = side == Side::Hero && run.stage == Stage::Camp;
    let hp = if resting { stats.hp } else { run.fight.hp(side) };
    let fighting = run.stage == Stage::Fight;
    Fighter {
        slug: slug.clone(),
        name: run.name(side, codex).to_owned(),
        picture: entry.picture.clone(),
        level,
        tier: entry.tier,
        hp,
        max_hp: stats.hp,
        hp_percent: (hp * 100).div_ceil(stats.hp),
        meter_percent: if fighting { run.fight.meter.percent(side) } else { 0 },
        own_stats,
        stats,
        dodge_percent: dodge_percent(stats),
        weapon: weapon_view(weapon, codex),
        traits: traits(run, side),
        statuses: if fighting { statuses(&run.battle(), side) } else { Vec::new() },
    }
}

pub fn weapon_view(weapon: &Weapon, codex: &Codex) -> WeaponView {
    let entry = blueprint(codex, &weapon.slug);
    WeaponView {
        slug: weapon.slug.clone(),
        name: entry.name.clone(),
        picture: entry.picture.clone(),
        tier: entry.tier.unwrap_or(1),
        level: weapon.level,
        rarity: weapon.rarity,
        stats: weapon.stats,
        properties: weapon.properties.iter().map(|&it| explain(Effect::Property(it))).collect(),
    }
}

fn explain(effect: Effect) -> Trait {
    Trait { name: effect.name().to_owned(), text: effect.text() }
}

fn traits(run: &Gauntlet, side: Side) -> Vec<Trait> {
    if side == Side::Hero {
        return run.hero.ability.map(Effect::Ability).map(explain).into_iter().collect();
    }
    let Enemy { behaviour, pattern, .. } = run.enemy;
    let elite = pattern.map(|it| Trait { name: format!("Elite: {}", it.label()), text: it.text() });
    [behaviour.map(Effect::Behaviour).map(explain), elite].into_iter().flatten().collect()
}

fn statuses(battle: &Battle, side: Side) -> Vec<StatusView> {
    let shown = |status: Status| {
        let text = status_text(battle, side, status)?;
        Some(StatusView { slug: status, name: status.label().to_owned(), text })
    };
    Status::ALL.into_iter().filter_map(shown).collect()
}

/// What a status is doing to a fighter, if the fighter has it. The hero's guard and parry end as
/// the hero's turn begins, so the player is never shown them.
fn status_text(battle: &Battle, side: Side, status: Status) -> Option<String> {
    let (hero, enemy) = (battle.fight.hero, battle.fight.enemy);
    Some(match (side, status) {
        (Side::Hero, Status::RiposteReady) if hero.riposte => {
            "Your next attack is a riposte, and cannot be dodged.".to_owned()
        }
        (Side::Hero, Status::Poisoned) if hero.poison_turns > 0 => format!(
            "You lose {} HP at the start of your {}. Heal or a health potion cures it.",
            battle.poison_damage(),
            next_turns(hero.poison_turns)
        ),
        (Side::Hero, Status::Served) if hero.served => {
            format!("It strikes for {} at the start of your turn.", battle.servant_damage())
        }
        (Side::Enemy, Status::Guarding) if enemy.guarding => {
            format!("Takes {}% of a weapon's damage until its next turn.", tuning::GUARDED_PERCENT)
        }
        (Side::Enemy, Status::Poisoned) if enemy.poisoned => {
            format!("Loses {} HP at the start of each of its turns.", battle.venom_damage())
        }
        (Side::Enemy, Status::Bleeding) if enemy.bleed_turns > 0 => format!(
            "Loses {} HP at the start of its {}.",
            battle.bleed_damage(),
            next_turns(enemy.bleed_turns)
        ),
        (Side::Enemy, Status::Stunned) if battle.fight.intent.kind == IntentKind::Stunned => {
            "Loses its next move.".to_owned()
        }
        (Side::Enemy, Status::Slowed) if enemy.slowed => {
            format!("Its meter fills as if its Speed were {}% less.", tuning::PINNED_SLOWER_PERCENT)
        }
        (Side::Enemy, Status::Enraged) if battle.enemy_is_enraged() => {
            format!("The blows that it now readies deal {}% more.", tuning::ENRAGED_PERCENT - 100)
        }
        _ => return None,
    })
}

fn next_turns(count: u8) -> String {
    if count == 1 { "next turn".to_owned() } else { format!("next {count} turns") }
}
