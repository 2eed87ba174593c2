//! Achievements, and the entries that a player has met.

use std::collections::BTreeSet;

use super::test_run::{RULESET, TestRun};
use crate::rules::battle::Side;
use crate::rules::battle::effects::abilities::FLURRY;
use crate::rules::battle::effects::behaviours::UNDYING;
use crate::rules::battle::effects::enemy_moves::HEAVY;
use crate::rules::battle::effects::patterns::STORM;
use crate::rules::battle::effects::statuses::{ENVENOMED, RIPOSTE_READY};
use crate::rules::game::{Access, Game, Unlock};
use crate::rules::gauntlet::Action::{Attack, Guard, Retreat, Take};
use crate::rules::gauntlet::{Action, Boon, Gauntlet, Rarity, Stage};

fn achieved(game: &TestRun) -> Vec<&'static str> {
    let slug = |unlock| if let Unlock::Achieved(slug) = unlock { Some(slug) } else { None };
    game.run.unlocks(&game.events).into_iter().filter_map(slug).collect()
}

/// What is earned by a move against an enemy on its last HP, from a hero who is a little hurt.
fn finishing(action: Action, change: impl FnOnce(&mut Gauntlet)) -> Vec<&'static str> {
    let mut game = TestRun::duel();
    (game.run.wins, game.run.fight.hero.hp, game.run.fight.enemy.hp) = (3, 300, 1);
    change(&mut game.run);
    achieved(game.play(action))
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
    let mut game = TestRun::seeded(Access::Premium, 0);
    let Gauntlet { hero, enemy, .. } = &game.run;
    let all_four = met(&[&hero.slug, &hero.weapon.slug, &enemy.slug, &enemy.weapon.slug]);
    assert_eq!(game.run.unlocks(&game.events), all_four);

    for action in [Attack, Retreat] {
        game.play_unopposed(action);
        assert_eq!(game.run.unlocks(&game.events), []);
    }
    let loot = game.win().view().victory.unwrap().offered.slug;
    assert_eq!(game.run.unlocks(&game.events)[0], Unlock::Met(loot));
    let enemy = game.move_on().run.enemy.clone();
    assert_eq!(game.run.unlocks(&game.events), met(&[&enemy.slug, &enemy.weapon.slug]));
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
        let almost = |run: &mut Gauntlet| {
            (run.hero.level, run.hero.xp) = (level, RULESET.xp_to_leave(level) - 1)
        };
        assert_eq!(finishing(Attack, almost), [slug]);
    }
}

#[test]
fn the_manner_of_a_win_is_rewarded() {
    assert_eq!(finishing(Attack, |run| run.give(Side::Hero, &RIPOSTE_READY, 0)), ["last-word"]);
    assert_eq!(finishing(Action::Fireball, |_| {}), ["well-done"]);
    assert_eq!(finishing(Action::Ability, |run| run.give(Side::Hero, &FLURRY, 0)), ["signed-work"]);
    assert_eq!(finishing(Guard, |run| run.give(Side::Enemy, &ENVENOMED, 0)), ["patience"]);
    assert_eq!(finishing(Attack, |run| run.enemy.pattern = Some(&STORM)), ["giant-killer"]);
    assert_eq!(finishing(Attack, |run| run.fight.retreats_left = 0), ["stubborn"]);
    assert_eq!(finishing(Attack, |run| run.fight.hero.hp = 20), ["by-a-thread"]);
    assert_eq!(finishing(Attack, |run| run.fight.hero.hp = 400), ["not-a-scratch"]);
    assert_eq!(finishing(Attack, |run| run.fight.hero.stats.attack = 500), ["thunderclap"]);
    let risen = |run: &mut Gauntlet| {
        run.enemy.behaviour = Some(&UNDYING);
        run.give(Side::Enemy, &UNDYING, 1);
    };
    assert_eq!(finishing(Attack, risen), ["stay-down"]);

    let mut game = TestRun::duel();
    game.run.fight.enemy.hp = 200;
    let lucky =
        |after: TestRun| achieved(&after).contains(&"meant-to-do-that") == (after.hp().1 == 0);
    assert!(game.outcomes(Attack, 200).all(lucky));
}

#[test]
fn facing_a_heavy_blow_is_rewarded_one_way_or_another() {
    let mut game = TestRun::duel_with(|run| run.hero.stats.defence = 200);
    let earned = |game: &TestRun, action| {
        game.outcomes(action, 30).map(|it| achieved(&it)).collect::<BTreeSet<_>>()
    };
    game.intend(&HEAVY, 400);
    assert_eq!(earned(&game, Guard), [vec!["not-there"], vec!["saw-it-coming"]].into());
    assert_eq!(earned(&game, Attack), [vec!["not-there"], vec!["ashes"]].into());
}

#[test]
fn fine_loot_and_a_full_pack_are_rewarded() {
    let mut game = TestRun::duel_with(|run| (run.wins, run.hero.supplies.magic_potions) = (2, 2));
    let Stage::Victory(rewards) = &mut game.win().run.stage else { panic!("no loot") };
    rewards.loot.rarity = Rarity::Mythic;
    assert_eq!(achieved(game.play(Take)), ["collector", "myth-made-steel"]);
    assert_eq!(achieved(game.play(Action::Boon { boon: Boon::HealthPotion })), ["apothecary"]);
}
