use super::table::*;

#[test]
fn a_renamed_command_or_special_answers_only_to_its_new_name() {
    let mut table = Table::of(5, "Town");
    table.world.commands.set(Verb::Dough, renamed("purse"));
    table.world.specials.set(Special::Empower, renamed("Rage"));
    table.world.consumables.set(Consumable::StrengthPotion, renamed("Ale"));
    table.world.traits.set(Trait::Wise, renamed("Bookish"));
    table.learn(ANN, Special::Empower);
    table.fund(ANN, 40);
    table.says(ANN, "!purse", "40 piecoins");
    table.refuses(ANN, "!dough", "no command");
    table.refuses(ANN, "!empower", "no command");
    table.ok(ANN, "!rage");
    table.ok(ANN, "!buy ale");
    table.says(ANN, "!info", "Bookish, in Town. Attack 8");
    table.says(ANN, "!info", "Effects: Ale (1 min), Rage (1 min)");
}

#[test]
fn what_is_switched_off_does_nothing_until_it_is_on_again() {
    let mut table = Table::of(5, "Town");
    table.hero_mut(ANN).birth_trait = Trait::Strong;
    table.learn(ANN, Special::Empower);
    table.learn(ANN, Special::Persist);
    table.ok(ANN, "!empower");
    let world = table.world.clone();
    table.world.traits.set(Trait::Strong, off("Strong"));
    table.world.specials.set(Special::Empower, off("Empower"));
    table.world.specials.set(Special::Persist, off("Persist"));
    table.world.consumables.set(Consumable::Ticket, off("Tournament Ticket"));
    table.world.commands.set(Verb::Give, off("give"));
    table.says(ANN, "!info", "Plain, in Town. Attack 0");
    table.says(ANN, "!info", "Specials: Unknown, Unknown.");
    table.refuses(ANN, "!empower", "switched off");
    table.refuses(ANN, "!give 1 Bob", "switched off");
    table.refuses(ANN, "!buy tournament ticket", "The shop has no");
    assert!(!table.ok(ANN, "!help").contains("!give"));

    let mut dead = table.clone();
    dead.with(|realm| realm.slay(ANN, "slain by a rabbit".into(), None));
    assert_eq!(dead.players[&ANN].record.legacy, None);
    table.world = world;
    table.says(ANN, "!info", "Strong, in Town. Attack 2");
}

#[test]
fn with_every_trait_off_heroes_are_born_plain() {
    let mut table = Table::empty();
    Trait::ALL.into_iter().for_each(|one| table.world.traits.set(one, off(one.label())));
    table.says(ANN, "!create Brom", "you are Plain");
}

#[test]
fn a_hero_on_a_removed_tile_goes_to_town_and_out_of_reach_of_a_fight() {
    let mut table = Table::of(5, "Fields");
    table.hero_mut(BOB).at = Tile { x: 2, y: 3 };
    table.arm(ANN);
    table.ok(ANN, "!attack Bob");
    table.world.map[3][2] = None;
    table.pass(20);
    assert_eq!((table.place(BOB), table.hero(BOB).level), ("Town", 5));
}

#[test]
fn worn_gear_follows_an_edit_and_outlives_its_removal() {
    let mut table = Table::of(5, "Town");
    table.ok(ANN, "!buy dagger");
    table.world.weapons[0].level = 3;
    table.says(ANN, "!info", "Attack 3 (Dagger)");
    table.world.weapons.clear();
    table.says(ANN, "!info", "Attack 3 (Dagger)");
}

#[test]
fn a_removed_boss_leaves_no_timer_and_no_doom() {
    let mut table = Table::of(20, "Lair");
    table.world.bosses[0].hits = 2;
    table.arm(ANN);
    table.ok(ANN, "!attack Roshan");
    assert!(table.is_under(ANN, Effect::Doom));
    table.world.bosses.clear();
    table.with(|realm| realm.forget_removed_bosses());
    assert!(table.globals.lairs.is_empty() && !table.is_under(ANN, Effect::Doom));
}
