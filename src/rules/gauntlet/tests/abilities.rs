//! Each hero's signature move.

use super::test_run::TestRun;
use crate::rules::battle::Side::{Enemy, Hero};
use crate::rules::battle::effects::abilities::*;
use crate::rules::battle::effects::enemy_moves::{HEAVY, STRIKE};
use crate::rules::battle::effects::statuses::{SERVED, SLOWED};
use crate::rules::battle::{self};
use crate::rules::codex::Effect;
use crate::rules::game::Access;
use crate::rules::gauntlet::Action::{Ability as Use, Attack, Guard, Retreat};
use crate::rules::gauntlet::Phase;

fn with(ability: &'static battle::Effect) -> TestRun {
    TestRun::duel_with(|run| run.hero.ability = Some(ability))
}

#[test]
fn an_ability_is_back_for_the_next_fight_but_not_after_a_retreat() {
    let mut game = with(&SHIELD_BASH);
    assert_eq!(game.play(Use).refusal(Use), "Shield Bash can be used only once a fight.");
    assert_eq!(game.play(Retreat).detail(Use), "Used this fight");
    assert!(game.win().move_on().actions().contains(&Use));
}

#[test]
fn an_ability_is_explained_on_the_card_with_its_numbers() {
    let text = "Once a fight: hit for 1.5× Attack, or 3× while the enemy readies a heavy blow.";
    assert_eq!("backstab".parse::<Effect>().unwrap().text(), text);
    assert_eq!(with(&BACKSTAB).view().hero.traits[0].text, text);
}

#[test]
fn shield_bash_cancels_the_enemys_move() {
    let mut game = with(&SHIELD_BASH);
    assert_eq!(game.intend(&HEAVY, 100).urgent(), Use);
    assert_eq!(game.play(Use).hp(), (400, 900));
    assert!(game.log().contains(&"Granary Rat reels, and loses a turn.".to_owned()));
}

#[test]
fn backstab_doubles_against_a_heavy_blow() {
    assert_eq!(with(&BACKSTAB).play(Use).hp().1, 850);
    assert_eq!(with(&BACKSTAB).intend(&HEAVY, 100).play(Use).hp(), (300, 700));
}

#[test]
fn siphon_regains_mp_up_to_the_maximum() {
    for (before, detail, after) in [(2, "100 · +3 MP", 5), (9, "100 · +1 MP", 10)] {
        let mut game = with(&SIPHON);
        game.run.hero.supplies.mp = before;
        assert_eq!(game.detail(Use), detail);
        assert_eq!((game.play(Use).mp(), game.hp().1), (after, 900));
    }
}

#[test]
fn smite_hits_and_heals_for_as_long_as_there_is_mp() {
    let mut game = with(&SMITE);
    (game.run.fight.hero.hp, game.run.hero.supplies.mp) = (100, 5);
    assert_eq!(game.detail(Use), "150 · +40 HP · 2 MP");
    assert_eq!(game.play_unopposed(Use).play_unopposed(Use).hp(), (180, 700));
    assert_eq!(game.refusal(Use), "Smite needs 2 MP; you have 1.");
}

#[test]
fn pinning_shot_slows_the_enemy_for_the_rest_of_the_attempt() {
    let mut game = with(&PINNING_SHOT);
    assert_eq!(game.play(Use).statuses(Enemy)[0], &SLOWED);
    assert_eq!(game.run.fight.meter.order().take(83).filter(|&side| side == Hero).count(), 50);
    assert_eq!(game.play(Retreat).view().turn_order, [Hero, Enemy].repeat(3));
}

#[test]
fn frenzy_trades_hp_for_damage_but_never_the_last_of_it() {
    let mut game = with(&FRENZY);
    game.run.fight.hero.hp = 120;
    assert_eq!(game.play_unopposed(Use).play_unopposed(Use).hp(), (40, 600));
    assert_eq!(game.refusal(Use), "Frenzy needs 41 HP; you have 40.");
}

#[test]
fn flurry_keeps_the_turn() {
    let mut game = with(&FLURRY);
    assert_eq!(game.play(Use).hp(), (400, 900));
    assert_eq!(game.play(Guard).hp(), (390, 900));
}

#[test]
fn a_raised_servant_strikes_each_turn_and_can_win_the_fight() {
    let mut game = with(&RAISE_DEAD);
    assert_eq!(game.play(Use).hp().1, 960);
    assert_eq!(game.statuses(Hero), [&SERVED]);
    game.run.fight.enemy.hp = 40;
    assert_eq!(game.play(Guard).run.phase(), Phase::Victory);
}

#[test]
fn venom_bites_before_the_enemy_can_move() {
    let mut game = with(&ENVENOM);
    assert_eq!(game.detail(Use), "100 · then 50 a turn");
    assert_eq!(game.play(Use).hp(), (360, 850));
    game.run.fight.enemy.hp = 50;
    assert_eq!(game.intend(&HEAVY, 999).play(Guard).hp(), (360, 0));
}

#[test]
fn parry_turns_back_one_blow_and_is_wasted_if_none_comes() {
    let mut game = with(&PARRY);
    assert_eq!(game.intend(&HEAVY, 100).detail(Use), "Turn back for 200");
    assert_eq!(game.play(Use).hp(), (400, 800));

    let mut game = with(&PARRY);
    assert_eq!(game.play_unopposed(Use).intend(&STRIKE, 40).play(Attack).hp(), (360, 900));
}

#[test]
fn reckoning_adds_half_the_missing_hp() {
    let mut game = with(&RECKONING);
    game.run.fight.hero.hp = 100;
    assert_eq!(game.play(Use).hp().1, 750);
}

#[test]
fn harvest_pays_only_for_a_kill_that_counts() {
    let attack_after = |enemy_hp, access| {
        let mut game = with(&HARVEST);
        (game.run.hero.level, game.run.hero.xp) =
            (2, if access == Access::Free { 500 } else { 200 });
        (game.run.fight.enemy.hp, game.run.access) = (enemy_hp, access);
        game.play(Use).run.hero.stats.attack
    };
    assert_eq!(attack_after(150, Access::Premium), 101);
    assert_eq!(attack_after(151, Access::Premium), 100);
    assert_eq!(attack_after(150, Access::Free), 100);
}
