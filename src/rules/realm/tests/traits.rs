use super::table::*;

/// Ann has the trait, and Bob is Plain.
fn born(birth_trait: Trait, level: i64) -> Table {
    let mut table = Table::of(level, "Fields");
    table.hero_mut(ANN).birth_trait = birth_trait;
    table
}

fn kill_bob(table: &mut Table) {
    let weapon = table.hero(ANN).weapon.clone();
    table.arm(ANN);
    table.ok(ANN, "!attack Bob");
    table.pass(20);
    table.hero_mut(ANN).weapon = weapon;
    table.raise(BOB, 10, "Fields");
}

#[test]
fn each_trait_is_as_likely_at_birth() {
    let table = Table::empty();
    for wanted in Trait::ALL {
        about(
            table.percent(|table| {
                table.ok(ANN, "!create Brom");
                table.hero(ANN).birth_trait == wanted
            }),
            12,
        );
    }
}

#[test]
fn durable_has_more_defence_and_less_risk_in_easy_places() {
    let table = born(Trait::Durable, 10);
    assert_eq!(table.stats(ANN), (0, 2));
    assert_eq!(
        [table.risk(ANN, "Fields"), table.risk(ANN, "Desert"), table.risk(BOB, "Desert")],
        [50, 250, 350]
    );
}

#[test]
fn strong_has_more_attack_and_less_risk_in_easy_places() {
    let table = born(Trait::Strong, 10);
    assert_eq!(table.stats(ANN), (2, 0));
    assert_eq!(
        [table.risk(ANN, "Fields"), table.risk(BOB, "Fields"), table.risk(ANN, "Desert")],
        [85, 100, 350]
    );
}

#[test]
fn wise_gains_more_xp() {
    let mut table = born(Trait::Alert, 1);
    table.world.traits.set(Trait::Wise, renamed("Wise"));
    table.pass(60);
    assert_eq!((table.hero(BOB).xp, table.hero(ANN).xp), (22, 19));
}

#[test]
fn greedy_takes_more_from_monsters_from_those_who_flee_and_by_stealing() {
    let mut table = born(Trait::Greedy, 40);
    table.fund(BOB, 1000);
    let most = |deed: fn(&mut Table)| {
        let gain = |seed| {
            let mut table = table.reseeded(seed);
            deed(&mut table);
            table.coins(ANN) - 10
        };
        (0..200).map(gain).max().unwrap()
    };
    assert_eq!(most(|table| table.pass(60)), 6);
    assert_eq!(
        most(|table| {
            table.learn(ANN, Special::Steal);
            table.ok(ANN, "!steal Bob");
        }),
        30
    );
    assert_eq!(
        most(|table| {
            table.shield(BOB);
            table.ok(ANN, "!attack Bob");
            table.ok(BOB, "!flee");
            table.pass(20)
        }),
        90
    );
}

#[test]
fn alert_flees_unbidden_and_gives_a_sneak_nothing() {
    let mut table = born(Trait::Alert, 10);
    let mut silent = table.clone();
    silent.world.numbers.flee_chance = 100;
    silent.ok(BOB, "!attack Ann");
    silent.pass(20);
    assert_ne!(silent.place(ANN), "Fields");

    table.ok(ANN, "!attack Bob");
    table.ok(CAT, "!attack Bob");
    table.says(DAN, "!look Ann", "would kill 55%");
    table.says(DAN, "!look Cat", "would kill 65%");
}

#[test]
fn lucky_runs_less_risk_and_may_survive_any_death() {
    let mut table = born(Trait::Lucky, 5);
    assert_eq!((table.risk(ANN, "Forest"), table.risk(BOB, "Forest")), (180, 200));
    table.arm(BOB);
    table.ok(BOB, "!attack Ann");
    about(
        table.percent(|table| {
            table.pass(20);
            table.is_alive(ANN)
        }),
        15,
    );
}

#[test]
fn violent_starts_weak_and_gains_with_each_kill_up_to_a_limit() {
    let mut table = born(Trait::Violent, 10);
    assert_eq!(table.stats(ANN), (-2, 0));
    kill_bob(&mut table);
    assert_eq!(table.stats(ANN), (-1, 0));
    table.hero_mut(ANN).kills = 99;
    assert_eq!(table.stats(ANN), (8, 0));
}

#[test]
fn pacifist_gains_defence_every_two_levels_and_loses_it_by_killing() {
    let mut table = born(Trait::Pacifist, 11);
    assert_eq!(table.stats(ANN), (0, 5));
    table.hero_mut(ANN).level = 12;
    for defence in [6, 3, 0, 0] {
        assert_eq!(table.stats(ANN), (0, defence));
        kill_bob(&mut table);
    }
}
