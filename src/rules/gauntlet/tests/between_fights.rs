//! XP, loot, camps and the score.

use super::test_run::{RULESET, TestRun, stats};
use crate::rules::battle::effects::enemy_moves::HEAVY;
use crate::rules::game::{Access, Game};
use crate::rules::gauntlet::view::Verdict::{Better, Same, Worse};
use crate::rules::gauntlet::{Action, Boon, Event, Phase, RunEvent, Stage};

fn at_camp() -> TestRun {
    let mut game = TestRun::duel_with(|run| (run.wins, run.hero.stats.defence) = (2, 100));
    game.run.hero.supplies.mp = 1;
    game.win().play(Action::Keep);
    game
}

#[test]
fn xp_follows_the_formulas() {
    assert_eq!([1, 2, 3, 10].map(|level| RULESET.xp_to_leave(level)), [200, 500, 1000, 10_100]);
    assert_eq!(
        [(1, 1), (1, 3), (2, 3), (7, 8)].map(|(e, h)| RULESET.xp_for_win(e, h)),
        [100, 33, 67, 88]
    );
}

#[test]
fn a_win_tells_its_figures_and_the_second_brings_a_level() {
    let mut game = TestRun::duel();
    game.play(Action::Attack).win();
    let (xp, hp, max_hp, turns, score) = (100, 360, 400, 2, 653);
    let won = Event::Run(RunEvent::Won {
        fight: 1,
        elite: false,
        wins: 1,
        xp,
        level: 1,
        hp,
        max_hp,
        turns,
        score,
    });
    assert!(game.events.contains(&won), "{:?}", game.events);
    assert_eq!((game.view().xp.percent, game.view().victory.unwrap().level_up), (50, None));

    let view = game.move_on().win().view();
    let level_up = view.victory.unwrap().level_up.unwrap();
    assert_eq!((level_up.level, level_up.old), (2, stats(400, 100, 0, 50)));
    assert!((432..=456).contains(&level_up.new.hp) && (108..=114).contains(&level_up.new.attack));
    assert_eq!((view.xp.floor, view.xp.target, view.xp.percent), (200, 500, 0));
}

#[test]
fn loot_is_compared_with_the_held_weapon_and_taken_or_kept() {
    let mut game = TestRun::duel_with(|run| run.hero.weapon.stats = stats(100, 10, 50, 5));
    let Stage::Victory(rewards) = &mut game.win().run.stage else { panic!("no loot") };
    rewards.loot.stats = stats(600, 10, 40, 9);
    let (loot, held) = (rewards.loot.clone(), game.run.hero.weapon.clone());

    let rows = game.view().victory.unwrap().comparison;
    let rows: Vec<_> = rows.iter().map(|row| (&*row.label, &*row.change, row.verdict)).collect();
    assert_eq!(
        rows,
        [
            ("HP", "+500", Better),
            ("Attack", "0", Same),
            ("Defence", "−10", Worse),
            ("Speed", "+4", Better),
            ("Dodge", "−6%", Worse)
        ]
    );
    assert_eq!(game.clone().play(Action::Keep).run.hero.weapon, held);
    assert_eq!(game.play(Action::Take).run.hero.weapon, loot);
    assert!(
        matches!(&game.events[1], Event::Run(RunEvent::FightBegan { fight: 2, hero, .. }) if hero.hp == 1000)
    );
}

#[test]
fn mp_lasts_across_fights_until_the_third_win_brings_a_camp() {
    let mut game = TestRun::duel();
    game.play(Action::Fireball).win().play(Action::Keep);
    assert_eq!((game.run.phase(), game.mp()), (Phase::Fight, 3));

    let mut game = at_camp();
    assert_eq!((game.run.phase(), game.mp(), game.actions().len()), (Phase::Camp, 10, 7));
    assert_eq!(game.refusal(Action::Attack), "Choose a boon first.");
}

#[test]
fn each_boon_gives_what_it_says() {
    let camp = at_camp();
    let details: Vec<_> = camp.view().camp.unwrap().boons.into_iter().map(|it| it.detail).collect();
    assert_eq!(
        details,
        [
            "HP 400 → 420 · dodge 25% → 24%",
            "Attack 100 → 106",
            "Defence 100 → 116 · dodge 25% → 29%",
            "Speed 50 → 52",
            "Maximum MP 10 → 15",
            "Fills HP · carry 1 → 2",
            "Fills MP · carry 0 → 1"
        ]
    );
    let after = |boon| camp.clone().play(Action::Boon { boon }).run.clone();
    assert_eq!(after(Boon::Attack).hero.stats, stats(400, 106, 100, 50));
    assert_eq!(after(Boon::MaxMp).hero.supplies.mp, 15);
    assert_eq!(after(Boon::HealthPotion).phase(), Phase::Fight);
}

#[test]
fn the_score_is_the_sum_of_its_parts_and_final_only_at_death() {
    let mut game = TestRun::duel_with(|run| {
        (run.hero.level, run.wins, run.hero.xp) = (3, 7, 640);
        (run.hero.weapon.level, run.hero.weapon.stats) = (2, stats(30, 14, 0, 0));
    });
    assert_eq!((game.view().score, game.run.score()), (3 + 7 + 640 + 550 + 44 + 2, None));
    game.intend(&HEAVY, 999).play(Action::Attack);
    assert_eq!(game.run.score(), Some(1246));
    assert_eq!(game.run.summary(game.read()).detail, "Level 3 · 7 wins · slain by Granary Rat");
}

#[test]
fn how_a_fight_went_does_not_change_the_enemies_or_loot_that_follow() {
    let mut direct = TestRun::seeded(Access::Premium, 3);
    let mut dithering = direct.clone();
    for _ in 0..12 {
        dithering.try_play(Action::Guard).unwrap();
        dithering.try_play(Action::Retreat).unwrap();
        assert_eq!(direct.win().run.stage, dithering.win().run.stage);
        assert_eq!(direct.move_on().run.enemy, dithering.move_on().run.enemy);
        assert_eq!(direct.run.hero.stats, dithering.run.hero.stats);
    }
}
