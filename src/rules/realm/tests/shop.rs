use super::table::*;

fn rich() -> Table {
    let mut table = Table::of(6, "Town");
    table.fund(ANN, 100_000);
    table
}

#[test]
fn the_shelves_come_five_to_a_page() {
    let mut table = Table::empty();
    table.says(ANN, "!weapons", "Dagger, 5 (level 1) · Wooden Club, 10 (level 3)");
    table.says(ANN, "!weapons", "Long Sword, 100 (level 12). More: !weapons 2");
    assert!(table.ok(ANN, "!armors 2").ends_with("Divine Aura, 5,000 (level 18)."));
    table.says(ANN, "!consumables 2", "Tournament Ticket, 100");
    table.refuses(ANN, "!weapons 3", "the last is 2");
}

#[test]
fn buying_needs_a_town_the_level_and_the_price() {
    let mut table = Table::of(6, "Town");
    table.refuses(ANN, "!buy spear", "needs level 9");
    table.refuses(ANN, "!buy short sword", "takes 25 piecoins, and you have 10");
    table.refuses(ANN, "!buy dager", "Did you mean Dagger?");
    for place in ["Fields", "Castle", "Lair"] {
        table.put(BOB, place);
        table.refuses(BOB, "!buy dagger", "no shop here");
    }
    table.ok(ANN, "!buy FURARMOUR");
    assert_eq!((table.coins(ANN), table.stats(ANN)), (0, (0, 2)));
}

#[test]
fn new_gear_replaces_the_old_and_no_coin_is_wasted_on_worse() {
    let mut table = rich();
    table.ok(ANN, "!buy dagger");
    table.ok(ANN, "!buy short sword");
    table.refuses(ANN, "!buy short sword", "already have");
    table.refuses(ANN, "!buy dagger", "Short Sword is better");
    assert_eq!((table.coins(ANN), table.stats(ANN)), (99_970, (6, 0)));
}

#[test]
fn a_warp_tonic_is_one_jump_from_anywhere_and_is_kept_when_not_needed() {
    let mut table = rich();
    table.ok(ANN, "!buy warp tonic");
    table.ok(ANN, "!buy warp tonic");
    table.says(ANN, "!tp oasis", "step through");
    table.says(ANN, "!tp bog stone", "drink your Warp Tonic");
    table.put(ANN, "Fields");
    table.says(ANN, "!tp town gate", "drink your Warp Tonic");
    table.refuses(ANN, "!tp oasis", "jump again");
}

#[test]
fn a_potion_of_strength_gives_four_attack_for_a_minute() {
    let mut table = rich();
    table.ok(ANN, "!buy potion of strength");
    table.pass(59);
    assert_eq!(table.stats(ANN), (4, 0));
    table.pass(1);
    assert_eq!(table.stats(ANN), (0, 0));
}

#[test]
fn a_potion_of_defence_gives_four_for_ninety_seconds_and_a_second_adds_time() {
    let mut table = rich();
    table.ok(ANN, "!buy potion of defense");
    table.ok(ANN, "!buy potion of defence");
    table.pass(179);
    assert_eq!(table.stats(ANN), (0, 4));
    table.pass(1);
    assert_eq!(table.stats(ANN), (0, 0));
}

#[test]
fn bull_and_stone_elixirs_last_for_life_up_to_five_each() {
    let mut table = rich();
    table.ok(ANN, "!buy stone elixir");
    for _ in 0..5 {
        table.ok(ANN, "!buy bull elixir");
    }
    table.refuses(ANN, "!buy bull elixir", "5 of those at most");
    table.pass(86_400);
    assert_eq!(table.stats(ANN), (10, 2));
}

#[test]
fn a_magical_elixir_teaches_a_special_that_the_hero_lacks() {
    let mut table = rich();
    for known in 1..=Special::ALL.len() {
        table.says(ANN, "!buy magical elixir", "You learn");
        assert_eq!(table.hero(ANN).specials.len(), known);
    }
    table.refuses(ANN, "!buy magical elixir", "every special");
    assert_eq!(table.coins(ANN), 75_000);
}
