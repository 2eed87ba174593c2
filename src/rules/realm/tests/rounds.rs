use super::table::*;

#[test]
fn a_hero_is_born_in_town_and_the_starting_coins_come_once() {
    let mut table = Table::empty();
    table.refuses(ANN, "!info", "!create NAME");
    table.says(ANN, "!create Brom the Bold", "Welcome, Brom the Bold!");
    assert_eq!((table.place(ANN), table.hero(ANN).level, table.coins(ANN)), ("Town", 1, 10));
    table.refuses(ANN, "!create Other", "already have a hero");

    table.hero_mut(ANN).birth_trait = Trait::Wise;
    table.put(ANN, "Abyss");
    table.world.numbers.death_floor = 10_000;
    table.pass(60);
    assert!(table.announced("Ann's Brom the Bold, of level 1, is slain by a"));
    assert!(table.fallen[0].fate.ends_with("in the Abyss"));
    table.refuses(ANN, "!create BROM  the bold", "needs another name");
    table.ok(ANN, "!create Second");
    assert_eq!((table.place(ANN), table.coins(ANN)), ("Town", 10));
}

#[test]
fn a_heros_name_is_plain_text() {
    for name in
        ["x", "<b>Bo</b>", "/ban Bob", ".me", "!give", "a".repeat(25).as_str(), "\u{3164}\u{3164}a"]
    {
        Table::empty().refuses(ANN, &format!("!create {name}"), "name");
    }
    for name in ["Zoë O'Neil", "小龙", "अर्जुन", "R2-D2"] {
        Table::empty().says(ANN, &format!("!create {name}"), name);
    }
}

#[test]
fn info_and_its_short_form_describe_the_hero() {
    let mut table = Table::of(6, "Town");
    table.ok(ANN, "!buy dagger");
    table.learn(ANN, Special::Empower);
    table.learn(ANN, Special::Steal);
    table.ok(ANN, "!empower");
    table.says(
        ANN,
        "!info",
        "level 6, Plain, in Town. Attack 5 (Dagger), defence 0 (no armour). 0 kills. Specials: Empower, Steal. Effects: Empower (1 min).",
    );
    assert_eq!(table.ok(ANN, "!i"), "Level 6, 0/195 XP, in Town, with 5 piecoins. [EL]");
}

#[test]
fn the_chance_of_death_follows_its_formula() {
    let mut table = Table::of(1, "Town");
    assert_eq!(
        ["Town", "Castle", "Lair", "Fields", "Abyss"].map(|place| table.risk(ANN, place)),
        [0, 0, 0, 500, 2900]
    );
    table.ok(ANN, "!buy cloth robe");
    assert_eq!(table.risk(ANN, "Fields"), 417);
    table.hero_mut(BOB).level = 30;
    assert_eq!(table.risk(BOB, "Fields"), 100, "it never falls below the floor");

    table.world.numbers = World::shipped().numbers;
    table.put(CAT, "Abyss");
    about(
        table.percent(|table| {
            table.pass(60);
            !table.is_alive(CAT)
        }),
        29,
    );
}

#[test]
fn experience_follows_its_formula() {
    let mut table = Table::of(1, "Town");
    let xp = |table: &mut Table, level, place| {
        table.hero_mut(ANN).level = level;
        table.world.round_xp(table.hero(ANN), table.world.place_named(place).unwrap())
    };
    assert_eq!(
        [xp(&mut table, 1, "Fields"), xp(&mut table, 1, "Town"), xp(&mut table, 3, "Town")],
        [19, 8, 0]
    );
    assert_eq!([xp(&mut table, 35, "Abyss"), xp(&mut table, 36, "Abyss")], [2, 0]);
    assert_eq!(xp(&mut table, 36, "Starfall Hollow"), 32);
    table.hero_mut(ANN).weapon = Some(Worn { name: "Pike".into(), level: 10 });
    assert_eq!(xp(&mut table, 1, "Fields"), 37);
    assert_eq!([1, 2, 5, 27].map(|level| table.world.xp_needed(level)), [50, 65, 156, 1509]);
}

#[test]
fn a_round_brings_xp_and_coins_and_a_level_pays_more() {
    let mut table = Table::of(1, "Fields");
    table.pass(59);
    assert_eq!((table.hero(ANN).xp, table.coins(ANN)), (0, 10));
    table.pass(1);
    assert_eq!(table.hero(ANN).xp, 19);
    assert!((12..=14).contains(&table.coins(ANN)) && table.told(ANN, "19 XP"));
    table.pass(120);
    assert_eq!((table.hero(ANN).level, table.hero(ANN).xp), (2, 7));
    assert!((26..=32).contains(&table.coins(ANN)));
    assert!(table.announced("Ann reaches level 2 and earns 10 piecoins."));
}

#[test]
fn every_fifteenth_level_brings_a_special_that_the_hero_lacks() {
    let mut table = Table::of(14, "Abyss");
    Special::ALL
        .into_iter()
        .filter(|one| *one != Special::Curse)
        .for_each(|one| table.learn(ANN, one));
    while table.hero(ANN).level < 15 {
        table.pass(60);
    }
    assert!(table.announced("Ann reaches level 15 and earns 75 piecoins. They learn Curse!"));
    assert_eq!((table.hero(ANN).specials.len(), table.hero(BOB).specials.len()), (10, 1));
}

#[test]
fn a_boost_quadruples_xp_and_two_last_twice_as_long() {
    let mut table = Table::of(1, "Town");
    table.with(|realm| (realm.boost("Eve"), realm.boost("Fay")));
    assert!(table.announced("Thanks to Fay, everyone earns 4× XP for 30 min!"));
    table.pass(60);
    assert_eq!(table.hero(ANN).xp, 32);
    table.pass_awake(1740);
    assert_eq!(table.with(|realm| realm.boosted(8)), 8);
}

#[test]
fn a_hero_sleeps_after_half_an_hour_and_any_command_wakes_them() {
    let mut table = Table::of(5, "Fields");
    table.pass(1800);
    let asleep = table.players[&ANN].clone();
    assert!(asleep.due_at().is_none() && table.told(ANN, "falls asleep"));
    table.pass(86_400);
    assert_eq!(table.players[&ANN], asleep);
    table.ok(ANN, "!dough");
    table.pass(60);
    assert!(table.coins(ANN) > asleep.coins);
}

#[test]
fn missed_rounds_are_not_made_up() {
    let mut table = Table::of(1, "Fields");
    table.now += 1200;
    table.pass(59);
    assert_eq!(table.hero(ANN).xp, 19);
}

#[test]
fn while_the_realm_is_closed_nobody_gains_or_dies() {
    let mut table = Table::of(5, "Fields");
    table.arm(ANN);
    table.ok(ANN, "!attack Bob");
    table.world.numbers.death_floor = 10_000;
    table.with(|realm| realm.set_hours(Opening::WhileLive, false));
    table.pass(600);
    assert!(table.announced("The Realm is closed") && table.told(BOB, "without a blow"));
    assert_eq!((table.hero(BOB).xp, table.coins(BOB), table.hero(BOB).fight), (0, 10, None));
    table.with(|realm| realm.set_hours(Opening::WhileLive, true));
    table.pass(60);
    assert!(table.announced("The Realm is open") && !table.is_alive(BOB));
}
