//! Achievements, and the entries that a player has met.

use std::collections::BTreeSet;

use super::table::Table;
use crate::rules::codex::{Ability, Behaviour};
use crate::rules::game::{Access, Game, Unlock};
use crate::rules::gauntlet::Action::{Attack, Guard, Retreat, Take};
use crate::rules::gauntlet::tuning::xp_to_leave;
use crate::rules::gauntlet::{Action, Boon, Gauntlet, IntentKind, Pattern, Rarity, Stage};

fn achieved(table: &Table) -> Vec<&'static str> {
    let slug = |mark| if let Unlock::Achieved(slug) = mark { Some(slug) } else { None };
    table.run.unlocks(&table.events).into_iter().filter_map(slug).collect()
}

/// What is earned by a move against an enemy on its last HP, from a hero who is a little hurt.
fn finishing(action: Action, change: impl FnOnce(&mut Gauntlet)) -> Vec<&'static str> {
    let mut table = Table::duel();
    (table.run.wins, table.run.fight.hero.hp, table.run.fight.enemy.hp) = (3, 300, 1);
    change(&mut table.run);
    achieved(table.play(action))
}

#[test]
fn there_are_at_least_twenty_and_none_shares_a_slug_a_name_or_an_icon() {
    let achievements = Gauntlet::achievements();
    let fields = achievements.iter().flat_map(|it| {
        [("slug", it.slug), ("name", it.name), ("icon", it.icon), ("text", it.text)]
    });
    assert_eq!(fields.collect::<BTreeSet<_>>().len(), 4 * achievements.len());
    assert!(achievements.len() >= 20);
}

#[test]
fn entries_are_met_as_they_appear_and_an_ordinary_blow_earns_nothing() {
    let met =
        |slugs: &[&String]| slugs.iter().map(|&slug| Unlock::Met(slug.clone())).collect::<Vec<_>>();
    let mut table = Table::seeded(Access::Premium, 0);
    let Gauntlet { hero, enemy, .. } = &table.run;
    let all_four = met(&[&hero.slug, &hero.weapon.slug, &enemy.slug, &enemy.weapon.slug]);
    assert_eq!(table.run.unlocks(&table.events), all_four);

    for action in [Attack, Retreat] {
        table.play_unopposed(action);
        assert_eq!(table.run.unlocks(&table.events), []);
    }
    let loot = table.win().view().victory.unwrap().offered.slug;
    assert_eq!(table.run.unlocks(&table.events)[0], Unlock::Met(loot));
    let enemy = table.move_on().run.enemy.clone();
    assert_eq!(table.run.unlocks(&table.events), met(&[&enemy.slug, &enemy.weapon.slug]));
}

#[test]
fn milestones_are_earned_as_they_are_reached() {
    assert_eq!(finishing(Attack, |_| {}), [""; 0]);
    for (wins, slug) in
        [(1, "first-blood"), (10, "road-worn"), (25, "veteran"), (50, "beacon-keeper")]
    {
        assert_eq!(finishing(Attack, |run| run.wins = wins - 1), [slug]);
    }
    for (level, slug) in [(1, "kindled"), (4, "ablaze"), (7, "wildfire")] {
        let almost =
            |run: &mut Gauntlet| (run.hero.level, run.hero.xp) = (level, xp_to_leave(level) - 1);
        assert_eq!(finishing(Attack, almost), [slug]);
    }
}

#[test]
fn the_manner_of_a_win_is_rewarded() {
    assert_eq!(finishing(Attack, |run| run.fight.hero.riposte = true), ["last-word"]);
    assert_eq!(finishing(Action::Fireball, |_| {}), ["well-done"]);
    assert_eq!(
        finishing(Action::Ability, |run| run.hero.ability = Some(Ability::Flurry)),
        ["signed-work"]
    );
    assert_eq!(finishing(Guard, |run| run.fight.enemy.poisoned = true), ["patience"]);
    assert_eq!(finishing(Attack, |run| run.enemy.pattern = Some(Pattern::Storm)), ["giant-killer"]);
    assert_eq!(finishing(Attack, |run| run.fight.retreats = 4), ["stubborn"]);
    assert_eq!(finishing(Attack, |run| run.fight.hero.hp = 20), ["by-a-thread"]);
    assert_eq!(finishing(Attack, |run| run.fight.hero.hp = 400), ["not-a-scratch"]);
    assert_eq!(finishing(Attack, |run| run.hero.stats.attack = 500), ["thunderclap"]);
    let risen = |run: &mut Gauntlet| {
        (run.enemy.behaviour, run.fight.enemy.recovered) = (Some(Behaviour::Undying), true)
    };
    assert_eq!(finishing(Attack, risen), ["stay-down"]);

    let mut table = Table::duel();
    table.run.fight.enemy.hp = 200;
    let lucky =
        |after: Table| achieved(&after).contains(&"meant-to-do-that") == (after.hp().1 == 0);
    assert!(table.outcomes(Attack, 200).all(lucky));
}

#[test]
fn facing_a_heavy_blow_is_rewarded_one_way_or_another() {
    let mut table = Table::duel_with(|run| run.hero.stats.defence = 200);
    let earned = |table: &Table, action| {
        table.outcomes(action, 30).map(|it| achieved(&it)).collect::<BTreeSet<_>>()
    };
    table.intend(IntentKind::Heavy, 400);
    assert_eq!(earned(&table, Guard), [vec!["not-there"], vec!["saw-it-coming"]].into());
    assert_eq!(earned(&table, Attack), [vec!["not-there"], vec!["ashes"]].into());
}

#[test]
fn fine_loot_and_a_full_pack_are_rewarded() {
    let mut table = Table::duel_with(|run| (run.wins, run.hero.supplies.magic_potions) = (2, 2));
    let Stage::Victory(spoils) = &mut table.win().run.stage else { panic!("no loot") };
    spoils.loot.rarity = Rarity::Mythic;
    assert_eq!(achieved(table.play(Take)), ["collector", "myth-made-steel"]);
    assert_eq!(achieved(table.play(Action::Boon { boon: Boon::HealthPotion })), ["apothecary"]);
}
