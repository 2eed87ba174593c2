//! The choices between fights: loot and boons.

use std::cmp::Ordering;

use super::fighters::weapon_view;
use crate::rules::codex::Codex;
use crate::rules::game::ReadContext;
use crate::rules::gauntlet::hero::Hero;
use crate::rules::gauntlet::pool::entry_of;
use crate::rules::gauntlet::view::{BoonOffer, Camp, Comparison, LevelUp, Verdict, Victory};
use crate::rules::gauntlet::weapon::Weapon;
use crate::rules::gauntlet::{Action, Boon, Rewards, Ruleset};

pub fn victory(hero: &Hero, rewards: &Rewards, context: ReadContext<Ruleset>) -> Victory {
    let (held, offered) = (hero.weapon.stats, rewards.loot.stats);
    let dodge = |weapon| context.ruleset.battle.dodge_percent(hero.stats + weapon);
    let level_up = |old| LevelUp { level: hero.level, old, new: hero.stats };
    Victory {
        xp_gained: rewards.xp,
        level_up: rewards.before_level_up.map(level_up),
        offered: weapon_view(&rewards.loot, context),
        comparison: vec![
            compare("HP", held.hp, offered.hp, ""),
            compare("Attack", held.attack, offered.attack, ""),
            compare("Defence", held.defence, offered.defence, ""),
            compare("Speed", held.speed, offered.speed, ""),
            compare("Dodge", dodge(held), dodge(offered), "%"),
        ],
    }
}

fn compare(label: &str, held: u64, offered: u64, unit: &str) -> Comparison {
    let (verdict, sign) = match offered.cmp(&held) {
        Ordering::Greater => (Verdict::Better, "+"),
        Ordering::Less => (Verdict::Worse, "−"),
        Ordering::Equal => (Verdict::Same, ""),
    };
    let change = format!("{sign}{}{unit}", offered.abs_diff(held));
    Comparison { label: label.to_owned(), held, offered, unit: unit.to_owned(), change, verdict }
}

pub fn weapon_line(weapon: &Weapon, codex: &Codex) -> String {
    let name = &entry_of(codex, &weapon.slug).name;
    format!("{name} · {} · level {}", weapon.rarity.label(), weapon.level)
}

pub fn camp(hero: &Hero, ruleset: &Ruleset) -> Camp {
    let offer = |boon: Boon| BoonOffer {
        action: Action::Boon { boon },
        boon,
        label: boon.label().to_owned(),
        detail: boon_detail(hero, boon, ruleset),
    };
    Camp { boons: Boon::ALL.map(offer).into() }
}

pub fn boon_detail(hero: &Hero, boon: Boon, ruleset: &Ruleset) -> String {
    let mut improved = hero.clone();
    improved.receive(boon, ruleset);
    let (before, after) = (hero.total_stats(), improved.total_stats());
    let (had, has) = (hero.supplies, improved.supplies);
    let (what, old, new) = match boon {
        Boon::Hp => ("HP", before.hp, after.hp),
        Boon::Attack => ("Attack", before.attack, after.attack),
        Boon::Defence => ("Defence", before.defence, after.defence),
        Boon::Speed => ("Speed", before.speed, after.speed),
        Boon::MaxMp => ("Maximum MP", had.max_mp, has.max_mp),
        Boon::HealthPotion => ("Fills HP · carry", had.health_potions, has.health_potions),
        Boon::MagicPotion => ("Fills MP · carry", had.magic_potions, has.magic_potions),
    };
    match (ruleset.battle.dodge_percent(before), ruleset.battle.dodge_percent(after)) {
        (was, now) if was != now => format!("{what} {old} → {new} · dodge {was}% → {now}%"),
        _ => format!("{what} {old} → {new}"),
    }
}
