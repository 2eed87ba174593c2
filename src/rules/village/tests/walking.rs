use serde_json::json;

use super::super::grid::Tile;
use super::*;

#[test]
fn only_grass_can_be_walked_on_and_a_refused_batch_changes_nothing() {
    for (tile, words) in
        [(Tile::Shrub, "a shrub"), (Tile::Water, "the pond"), (Tile::Wall, "a wall")]
    {
        let mut stroll = Stroll::new(1, [3, 3]);
        let (tiles, _) = stroll.village.land.whole();
        let has_run_up = |spot: Spot| [1, 2].iter().all(|x| tiles.is_grass(spot.plus(-x, 0)));
        let (spot, _) = tiles.cells().find(|(spot, t)| *t == tile && has_run_up(*spot)).unwrap();
        stroll.go_to(spot.plus(-2, 0));
        let before = stroll.village.clone();
        assert_eq!(
            stroll.walk("ee").unwrap_err().to_string(),
            format!("Step 2 goes east into {words}, so no step was taken.")
        );
        assert_eq!(stroll.village, before);
    }
}

#[test]
fn an_edge_leads_to_the_next_map_and_the_rim_blocks() {
    let mut stroll = Stroll::new(2, [2, 2]);
    stroll.go_to(Spot { x: 39, y: 29 });
    for (step, row, column) in [("e", 1, 2), ("s", 2, 2), ("w", 2, 1), ("n", 1, 1)] {
        assert_eq!(stroll.has_earned("village-explorer"), step == "n");
        stroll.walk(step).unwrap();
        assert_eq!(stroll.village.seen().map.place, Place { row, column });
    }
    for (corner, blocked) in [(Spot::ORIGIN, ["n", "w"]), (Spot { x: 79, y: 59 }, ["s", "e"])] {
        stroll.go_to(corner);
        for step in blocked {
            assert!(stroll.walk(step).unwrap_err().to_string().contains("fence"));
        }
        assert_eq!(
            stroll
                .village
                .actions(crate::rules::game::ReadContext { codex: &stroll.codex, ruleset: &() })
                .len(),
            3
        );
    }
}

#[test]
fn a_batch_is_the_same_as_its_steps_one_by_one() {
    let (mut batched, mut single) = (Stroll::new(3, [3, 3]), Stroll::new(3, [3, 3]));
    let events = batched.walk("nnnsew").unwrap();
    for step in ["n", "n", "n", "s", "e", "w"] {
        single.walk(step).unwrap();
    }
    assert_eq!(batched.village, single.village);
    assert_eq!(batched.village.moves, 6);
    let types: Vec<_> = events.iter().map(|event| json!(event)["type"].clone()).collect();
    assert_eq!(types, ["walked", "asked", "wrong_door", "walked"]);
    assert_eq!(json!(events[3])["steps"], "sew");
}

#[test]
fn a_batch_has_a_bounded_length_and_takes_time() {
    let mut stroll = Stroll::new(4, [1, 1]);
    let longest = "ew".repeat(25);
    for steps in [String::new(), format!("{longest}e")] {
        assert!(stroll.walk(&steps).unwrap_err().to_string().contains("1 to 50 steps"));
    }
    stroll.walk(&longest).unwrap();
    assert_eq!(Village::least_millis(&Action::Walk { steps: longest.try_into().unwrap() }), 5000);
    assert_eq!(Village::least_millis(&Action::NewVillage {}), 0);
}

#[test]
fn actions_are_read_leniently_but_not_guessed_at() {
    let read = serde_json::from_value::<Action>;
    let tidy = read(json!({"type": "walk", "steps": " N, e S w"})).unwrap();
    assert_eq!(json!(tidy), json!({"type": "walk", "steps": "nesw"}));
    let error = read(json!({"type": "walk", "steps": "nx"})).unwrap_err();
    assert!(error.to_string().contains("n, e, s and w, not 'x'"));
    assert!(read(json!({"type": "new_village", "score": 9})).is_err());
    assert!(read(json!({"type": "step", "direction": "up"})).is_err());
}
