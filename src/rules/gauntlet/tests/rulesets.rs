//! Other numbers than the first ruleset's.

use serde_json::{Value, json};

use super::test_run::{RULESET, SHIPPED, TestRun};
use crate::rules::battle::effects::abilities::{BACKSTAB, SMITE};
use crate::rules::battle::{BattleRules, EffectNumbers};
use crate::rules::gauntlet::bots::simulate;
use crate::rules::gauntlet::{Action, Phase, Ruleset, run};

fn playing_by(changes: Value) -> TestRun {
    let mut game = TestRun::duel_with(|run| run.hero.ability = Some(&BACKSTAB));
    game.ruleset = RULESET.with_changes(&changes).unwrap();
    game.run.fight.hero = run::new_fight(&game.run.hero, &game.run.enemy, &game.ruleset).hero;
    game
}

#[test]
fn a_changed_number_changes_play_buttons_and_cards() {
    let mut game = playing_by(json!({
        "camp_every": 1,
        "battle": {"fireball_mp": 2, "fireball_percent": 300, "effects": {"backstab": {"percent": 175}}},
    }));
    assert_eq!(game.detail(Action::Fireball), "300 · 2 of 10 MP");
    assert_eq!(game.detail(Action::Ability), "175 · cannot miss");
    assert!(game.view().hero.traits[0].text.contains("1.75× Attack, or 3×"));
    game.play_unopposed(Action::Fireball).play_unopposed(Action::Ability);
    assert_eq!((game.hp().1, game.mp()), (525, 8));
    assert_eq!(game.win().play(Action::Keep).run.phase(), Phase::Camp);
}

#[test]
fn a_switch_changes_the_logic() {
    let opening_damage = |waits| {
        let mut game = playing_by(json!({"battle": {
            "luck_waits_for_hero": waits, "lucky_chance": 100, "enemy_guard_chance": 0,
        }}));
        game.run.enemy.stats.speed = 60;
        game.run.fight = run::new_fight(&game.run.hero, &game.run.enemy, &game.ruleset);
        let mut battle = game.battle();
        battle.open(&mut game.seed.dice(0, 0), &mut Vec::new());
        battle.fight.hero.missing_hp()
    };
    assert_eq!([true, false].map(opening_damage), [40, 80]);
}

#[test]
fn a_later_ruleset_is_its_differences_from_the_one_before() {
    static FIRST: Ruleset = *RULESET;
    static SECOND: Ruleset = Ruleset {
        battle: BattleRules {
            effects: EffectNumbers {
                changes: &[(&SMITE, "mp", 3), (&SMITE, "percent", 160)],
                earlier: Some(&FIRST.battle.effects),
            },
            ..FIRST.battle
        },
        ..FIRST
    };
    static EFFECTS: EffectNumbers =
        EffectNumbers { changes: &[(&SMITE, "mp", 4)], earlier: Some(&SECOND.battle.effects) };
    let third = Ruleset { battle: BattleRules { effects: EFFECTS, ..SECOND.battle }, ..SECOND };
    let numbers = [FIRST, SECOND, third].map(|ruleset| ruleset.battle.numbers(&SMITE));
    assert_eq!(numbers, [[150, 2, 10, 0], [160, 3, 10, 0], [160, 4, 10, 0]]);
}

#[test]
fn a_ruleset_reads_back_whole_and_names_may_be_typed_loosely() {
    let all = json!(RULESET);
    assert_eq!(json!(RULESET.with_changes(&all).unwrap()), all);
    let loose = RULESET.with_changes(&json!({" Battle": {"HEAL-MP ": 4.0}})).unwrap();
    assert_eq!(loose.battle.heal_mp, 4);
}

#[test]
fn a_bad_change_is_refused_by_name() {
    for (changes, error) in [
        (json!([]), "the top level must be an object, not []"),
        (json!({"heal_mp": 1}), "there is no heal_mp; the top level has battle, "),
        (
            json!({"battle": {"effects": {"stun": {"odds": 1}}}}),
            "there is no battle.effects.stun.odds; battle.effects.stun has chance",
        ),
        (json!({"camp_every": 0}), "camp_every must be a whole number from 1 to 1000, not 0"),
        (json!({"camp_every": 2, "Camp every": 3}), "camp_every is given twice"),
        (json!({"xp_base": -1}), "xp_base must be a whole number from 0 to 1000, not -1"),
        (json!({"xp_base": 1.5}), "xp_base must be a whole number from 0 to 1000, not 1.5"),
        (json!({"rarity_chances": [1, 2, 3]}), "rarity_chances must be a list of 4 numbers"),
        (
            json!({"rarity_chances": [1, 2, 3, 101]}),
            "rarity_chances must be a whole number from 0 to 100,",
        ),
        (
            json!({"battle": {"luck_waits_for_hero": 1}}),
            "battle.luck_waits_for_hero must be true or false",
        ),
        (
            json!({"hero_growth": {"least": {"hp": 115}}}),
            "hero_growth has a stat whose least is above",
        ),
    ] {
        let refusal = RULESET.with_changes(&changes).err().unwrap();
        assert!(refusal.starts_with(error), "{refusal}");
    }
}

/// Sets every number to the first of the values that is allowed for it.
fn push_to(values: &[u64], all: &mut Value, pointer: &str) {
    let places: Vec<_> = match all.pointer(pointer).unwrap() {
        Value::Object(fields) => fields.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        Value::Number(_) => {
            let name = pointer.rsplit('/').next().unwrap();
            let is_allowed = |value: &&u64| match name {
                "max_dodge_chance" => **value < 100,
                "max_enemy_speed_ratio" | "xp_per_level_squared" | "elite_every" | "camp_every" => {
                    **value > 0
                }
                _ => **value <= 100 || !pointer.contains("chance"),
            };
            *all.pointer_mut(pointer).unwrap() = json!(values.iter().find(is_allowed));
            return;
        }
        _ => return,
    };
    places.iter().for_each(|place| push_to(values, all, &format!("{pointer}/{place}")));
}

#[test]
fn the_least_and_the_greatest_numbers_can_be_played() {
    for values in [&[0, 1][..], &[1000, 100, 99]] {
        let mut all = json!(RULESET);
        push_to(values, &mut all, "");
        let report = simulate(&SHIPPED, &RULESET.with_changes(&all).unwrap(), 2, 0, |_, _| {});
        assert!(report.unwrap().targets.iter().any(|target| !target.met));
    }
}
