//! The free limits, upgrading, and losing premium.

use super::test_run::{RULESET, SHIPPED, TestRun};
use crate::rules::battle::effects::enemy_moves::HEAVY;
use crate::rules::dice::Seed;
use crate::rules::game::Access::{Free, Premium};
use crate::rules::game::Refusal;
use crate::rules::gauntlet::pool::entry_of;
use crate::rules::gauntlet::{Action, Event, Phase, Rarity, RunEvent, Stage};

/// Choosing loot after the win that filled level 2's bar.
fn at_the_limit() -> TestRun {
    let mut game = TestRun::seeded(Free, 0);
    while !game.win().run.at_free_limit(RULESET) {
        game.move_on();
    }
    game
}

#[test]
fn a_free_hero_never_meets_anything_beyond_the_limits() {
    let mut reached_the_limit = 0;
    for seed in 0..60 {
        let (mut game, mut dice) =
            (TestRun::seeded(Free, seed), Seed::numbered(9, seed).dice(0, 0));
        while game.run.fight_number < 20 && game.wander(&mut dice) {
            let run = &game.run;
            let mut weapons = vec![&run.hero.weapon, &run.enemy.weapon];
            if let Stage::Victory(rewards) = &run.stage {
                weapons.push(&rewards.loot);
            }
            assert!(run.hero.level <= 2 && run.hero.xp <= 500 && !run.enemy.is_elite());
            assert!(weapons.iter().all(|weapon| weapon.rarity <= Rarity::Uncommon));
            for slug in weapons.iter().map(|weapon| &weapon.slug).chain([&run.enemy.slug]) {
                let entry = entry_of(&SHIPPED, slug);
                assert!(!entry.premium && entry.tier <= Some(2), "{slug}");
            }
        }
        reached_the_limit += u32::from(game.run.at_free_limit(RULESET));
    }
    assert!(reached_the_limit > 50);
}

#[test]
fn at_the_limit_a_win_gives_loot_and_mp_and_nothing_else() {
    let mut game = at_the_limit();
    assert!(game.events.contains(&Event::Run(RunEvent::FreeLimitReached)));
    game.move_on().run.wins = 9;
    for _ in 0..4 {
        game.run.hero.supplies.mp = 0;
        let view = game.win().view();
        assert!(
            view.at_free_limit && !game.events.contains(&Event::Run(RunEvent::FreeLimitReached))
        );
        assert_eq!((view.wins, view.xp.total, view.xp.percent, game.mp()), (9, 500, 100, 10));
        assert_eq!(view.victory.unwrap().xp_gained, 0);
        let next = game.play(Action::Take).view();
        assert_eq!((next.phase, next.elite), (Phase::Fight, false));
    }
}

#[test]
fn an_upgrade_gives_the_level_that_is_due_at_once() {
    let mut game = at_the_limit();
    let view = game.set_access(Premium).view();
    assert_eq!((view.hero.level, view.at_free_limit), (3, false));
    assert_eq!(view.victory.unwrap().level_up.unwrap().level, 3);
    assert_eq!(
        game.log(),
        ["Premium begins: the whole road lies open.", "Brannoc reaches level 3!"]
    );
}

#[test]
fn an_upgrade_between_two_blows_keeps_the_turn_and_the_wounds() {
    let mut game = at_the_limit();
    game.move_on().run.fight.hero.hp -= 50;
    let before = game.view();
    let after = game.set_access(Premium).view();
    assert!(after.hero.max_hp > before.hero.max_hp);
    assert_eq!(after.hero.max_hp - after.hero.hp, before.hero.max_hp - before.hero.hp);
    assert_eq!((after.hero.meter_percent, after.enemy.hp), (100, before.enemy.hp));
    assert_eq!(game.try_play(Action::Attack), Ok(()));
}

#[test]
fn a_hero_beyond_the_limits_waits_until_premium_returns() {
    let too_high = TestRun::duel_with(|run| (run.hero.level, run.hero.xp) = (3, 500));
    let premium_hero = TestRun::duel_with(|run| run.hero.slug = "odo".into());
    let premium_weapon = TestRun::duel_with(|run| run.hero.weapon.slug = "eel-fork".into());
    for mut game in [too_high, premium_hero, premium_weapon] {
        let before = game.run.clone();
        let view = game.set_access(Free).view();
        assert_eq!((view.phase, view.moves.len(), game.actions().len()), (Phase::Waiting, 0, 0));
        assert!(matches!(game.try_play(Action::Attack), Err(Refusal::Locked(_))));
        assert_eq!(game.set_access(Premium).run, before);
    }
}

#[test]
fn a_hero_within_the_limits_plays_on_without_premium() {
    let mut game = TestRun::duel();
    assert_eq!(game.set_access(Free).run.phase(), Phase::Fight);
    assert_eq!(game.events, [Event::Run(RunEvent::AccessChanged { access: Free })]);
    assert_eq!(game.set_access(Free).events, []);
}

#[test]
fn access_changes_nothing_for_the_dead() {
    let mut game = TestRun::duel();
    let dead = game.intend(&HEAVY, 999).play(Action::Attack).run.clone();
    assert_eq!(game.set_access(Free).events, []);
    assert_eq!(game.run, dead);
}
