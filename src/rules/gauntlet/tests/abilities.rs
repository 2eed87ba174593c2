//! Each hero's signature move.

use super::table::Table;
use crate::rules::codex::{Ability, Effect};
use crate::rules::game::Access;
use crate::rules::gauntlet::Action::{Ability as Use, Attack, Guard, Retreat};
use crate::rules::gauntlet::IntentKind::{Heavy, Strike};
use crate::rules::gauntlet::Side::{Enemy, Hero};
use crate::rules::gauntlet::{Phase, Status};

fn with(ability: Ability) -> Table {
    Table::duel_with(|run| run.hero.ability = Some(ability))
}

#[test]
fn an_ability_is_back_for_the_next_fight_but_not_after_a_retreat() {
    let mut table = with(Ability::ShieldBash);
    assert_eq!(table.play(Use).refusal(Use), "Shield Bash can be used only once a fight.");
    assert_eq!(table.play(Retreat).detail(Use), "Used this fight");
    assert!(table.win().move_on().actions().contains(&Use));
}

#[test]
fn an_ability_is_explained_on_the_card_with_its_numbers() {
    let text = "Once a fight: hit for 1.5× Attack, or 3× while the enemy readies a heavy blow.";
    assert_eq!(Effect::Ability(Ability::Backstab).text(), text);
    assert_eq!(with(Ability::Backstab).view().hero.traits[0].text, text);
}

#[test]
fn shield_bash_cancels_the_enemys_move() {
    let mut table = with(Ability::ShieldBash);
    assert_eq!(table.intend(Heavy, 100).urgent(), Use);
    assert_eq!(table.play(Use).hp(), (400, 900));
    assert!(table.log().contains(&"Granary Rat reels, and loses a turn.".to_owned()));
}

#[test]
fn backstab_doubles_against_a_heavy_blow() {
    assert_eq!(with(Ability::Backstab).play(Use).hp().1, 850);
    assert_eq!(with(Ability::Backstab).intend(Heavy, 100).play(Use).hp(), (300, 700));
}

#[test]
fn siphon_regains_mp_up_to_the_maximum() {
    for (before, detail, after) in [(2, "100 · +3 MP", 5), (9, "100 · +1 MP", 10)] {
        let mut table = with(Ability::Siphon);
        table.run.hero.supplies.mp = before;
        assert_eq!(table.detail(Use), detail);
        assert_eq!((table.play(Use).mp(), table.hp().1), (after, 900));
    }
}

#[test]
fn smite_hits_and_heals_for_as_long_as_there_is_mp() {
    let mut table = with(Ability::Smite);
    (table.run.fight.hero.hp, table.run.hero.supplies.mp) = (100, 5);
    assert_eq!(table.detail(Use), "150 · +40 HP · 2 MP");
    assert_eq!(table.play_unopposed(Use).play_unopposed(Use).hp(), (180, 700));
    assert_eq!(table.refusal(Use), "Smite needs 2 MP; you have 1.");
}

#[test]
fn pinning_shot_slows_the_enemy_for_the_rest_of_the_attempt() {
    let mut table = with(Ability::PinningShot);
    assert_eq!(table.play(Use).statuses(Enemy)[0], Status::Slowed);
    assert_eq!(table.run.fight.meter.order().take(83).filter(|&side| side == Hero).count(), 50);
    assert_eq!(table.play(Retreat).view().turn_order, [Hero, Enemy].repeat(3));
}

#[test]
fn frenzy_trades_hp_for_damage_but_never_the_last_of_it() {
    let mut table = with(Ability::Frenzy);
    table.run.fight.hero.hp = 120;
    assert_eq!(table.play_unopposed(Use).play_unopposed(Use).hp(), (40, 600));
    assert_eq!(table.refusal(Use), "Frenzy needs 41 HP; you have 40.");
}

#[test]
fn flurry_keeps_the_turn() {
    let mut table = with(Ability::Flurry);
    assert_eq!(table.play(Use).hp(), (400, 900));
    assert_eq!(table.play(Guard).hp(), (390, 900));
}

#[test]
fn a_raised_servant_strikes_each_turn_and_can_win_the_fight() {
    let mut table = with(Ability::RaiseDead);
    assert_eq!(table.play(Use).hp().1, 960);
    assert_eq!(table.statuses(Hero), [Status::Served]);
    table.run.fight.enemy.hp = 40;
    assert_eq!(table.play(Guard).run.phase(), Phase::Victory);
}

#[test]
fn venom_bites_before_the_enemy_can_move() {
    let mut table = with(Ability::Envenom);
    assert_eq!(table.detail(Use), "100 · then 50 a turn");
    assert_eq!(table.play(Use).hp(), (360, 850));
    table.run.fight.enemy.hp = 50;
    assert_eq!(table.intend(Heavy, 999).play(Guard).hp(), (360, 0));
}

#[test]
fn parry_turns_back_one_blow_and_is_wasted_if_none_comes() {
    let mut table = with(Ability::Parry);
    assert_eq!(table.intend(Heavy, 100).detail(Use), "Turn back for 200");
    assert_eq!(table.play(Use).hp(), (400, 800));

    let mut table = with(Ability::Parry);
    assert_eq!(table.play_unopposed(Use).intend(Strike, 40).play(Attack).hp(), (360, 900));
}

#[test]
fn reckoning_adds_half_the_missing_hp() {
    let mut table = with(Ability::Reckoning);
    table.run.fight.hero.hp = 100;
    assert_eq!(table.play(Use).hp().1, 750);
}

#[test]
fn harvest_pays_only_for_a_kill_that_counts() {
    let attack_after = |enemy_hp, access| {
        let mut table = with(Ability::Harvest);
        (table.run.hero.level, table.run.hero.xp) =
            (2, if access == Access::Free { 500 } else { 200 });
        (table.run.fight.enemy.hp, table.run.access) = (enemy_hp, access);
        table.play(Use).run.hero.stats.attack
    };
    assert_eq!(attack_after(150, Access::Premium), 101);
    assert_eq!(attack_after(151, Access::Premium), 100);
    assert_eq!(attack_after(150, Access::Free), 100);
}
