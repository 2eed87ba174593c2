use super::table::*;

/// Ann cannot miss, and cannot be hit.
fn lair() -> Table {
    let mut table = Table::of(20, "Lair");
    table.arm(ANN);
    table.shield(ANN);
    table
}

fn hit(table: &mut Table, times: usize) {
    for _ in 0..times {
        table.ok(ANN, "!attack roshan");
        table.pass(10);
    }
}

fn hits_left(table: &mut Table) -> i64 {
    table.view(None).bosses[0].hits_left
}

#[test]
fn he_is_quiet_until_struck_and_anyone_in_his_lair_may_strike() {
    let mut table = lair();
    table.hero_mut(BOB).level = 1;
    table.pass(600);
    assert_eq!((table.fallen.len(), table.coins(ANN)), (0, 10));
    table.put(CAT, "Caves");
    table.refuses(CAT, "!attack Roshan", "go to Roshan, in the Lair");
    table.says(DAN, "!look Roshan", "25 hits to go. Your blow would land 43% of the time. Each of the boss's would kill you 68%");
    table.says(BOB, "!attack Roshan", "You miss Roshan");
    table.refuses(BOB, "!attack Roshan", "again in 10 s");
    table.pass(19);
    assert!(table.announced("Bob has woken Roshan!") && table.is_alive(BOB));
    table.pass(1);
    assert_eq!(
        table.fallen.iter().map(|dead| (dead.player, &*dead.fate)).collect::<Vec<_>>(),
        [(BOB, "slain by Roshan")]
    );
}

#[test]
fn he_strikes_twice() {
    let mut table = lair();
    table.hero_mut(BOB).armour = Some(Worn { name: "Half".into(), level: 7 });
    table.ok(BOB, "!attack Roshan");
    about(
        table.percent(|table| {
            table.pass(20);
            table.is_alive(BOB)
        }),
        25,
    );
}

#[test]
fn he_heals_when_he_kills_and_wholly_when_left_alone() {
    let mut table = lair();
    hit(&mut table, 10);
    table.hero_mut(BOB).level = 1;
    table.ok(BOB, "!attack Roshan");
    table.ok(ANN, "!move east");
    table.pass(20);
    assert_eq!((table.is_alive(BOB), hits_left(&mut table)), (false, 18));
    table.pass(20);
    assert_eq!((hits_left(&mut table), table.globals.due_at()), (25, Some(i64::MAX)));
}

#[test]
fn the_twenty_fifth_hit_earns_a_special_and_all_who_helped_gain_xp() {
    let mut table = lair();
    table.shield(BOB);
    table.hero_mut(BOB).level = 1;
    table.hero_mut(BOB).round = None;
    table.ok(BOB, "!attack Roshan");
    hit(&mut table, 24);
    let xp = table.hero(BOB).xp;
    table.says(ANN, "!attack Roshan", "Roshan falls!");
    assert_eq!([ANN, BOB].map(|id| table.hero(id).specials.len()), [1, 0]);
    assert_eq!((table.hero(BOB).level, table.hero(BOB).xp), (2, xp + 25 - 50));
    assert_eq!((table.hero(ANN).xp, table.hero(CAT).xp), (495, 0));
    table.pass(600);
    assert!(table.fallen.is_empty(), "his fall lifts the Doom");
}

#[test]
fn he_returns_after_an_hour_or_when_called() {
    let mut table = lair();
    assert!(!table.with(|realm| realm.call_boss("Roshan")));
    hit(&mut table, 25);
    let mut called = table.clone();
    assert!(called.with(|realm| realm.call_boss("roshan")));
    table.pass(3589);
    table.refuses(ANN, "!attack Roshan", "returns in 1 s");
    table.pass(1);
    for mut table in [table, called] {
        table.says(ANN, "!attack Roshan", "24 hits to go");
    }
}

#[test]
fn near_death_he_lays_doom_which_kills_in_its_fifth_minute_wherever_one_runs() {
    let mut table = lair();
    hit(&mut table, 19);
    assert!(!table.is_under(ANN, Effect::Doom));
    table.ok(ANN, "!attack Roshan");
    assert!(table.announced("Roshan lays Doom on Ann"));
    table.learn(ANN, Special::Repel);
    table.ok(ANN, "!repel");
    table.put(ANN, "Town");
    table.pass(240);
    assert!(table.is_alive(ANN));
    table.pass(60);
    assert_eq!(table.fallen[0].fate, "claimed by the Doom of Roshan");
}

#[test]
fn guardian_saves_from_doom() {
    let mut table = lair();
    hit(&mut table, 20);
    table.learn(BOB, Special::Guardian);
    table.ok(BOB, "!guardian Ann");
    assert!(table.announced("Ann is saved from Doom") && !table.is_under(ANN, Effect::Doom));
    table.pass(600);
    assert!(table.is_alive(ANN));
}

#[test]
fn a_live_fight_goes_on_while_the_realm_is_closed_but_none_begins() {
    let mut table = lair();
    let mut quiet = table.clone();
    quiet.globals.opening = Opening::Closed;
    quiet.refuses(ANN, "!attack Roshan", "closed");

    hit(&mut table, 1);
    table.globals.opening = Opening::Closed;
    table.learn(ANN, Special::Empower);
    table.ok(ANN, "!empower");
    hit(&mut table, 24);
    assert!(table.announced("Roshan falls!"));
}

#[test]
fn his_tile_has_no_monsters_whatever_the_place() {
    let mut table = Table::of(1, "Abyss");
    table.world.numbers.death_floor = 10_000;
    table.world.bosses[0].at = table.hero(ANN).at;
    table.pass(600);
    assert!(table.fallen.is_empty() && !table.told(ANN, "You see off"));
}
