//! A whole world in one file.

use super::*;
use crate::realm::files::export;
use crate::rules::realm::world::{Switch, Trait};

fn retuned() -> World {
    let mut world = sample_world();
    world.numbers.round_seconds = 45;
    world.traits.set(Trait::Wise, Switch { name: "1234".into(), is_on: false });
    world.places[2].monsters = vec!["a \"big,] bad\" wolf".into()];
    world
}

fn with(from: &str, to: &str) -> Result<Import, Vec<String>> {
    let text = export(&retuned()).unwrap();
    assert!(text.contains(from), "{from}");
    import(&[("mine.json", text.replacen(from, to, 1))])
}

#[test]
fn an_export_comes_back_whole_under_any_name() {
    for name in ["world.json", "Map.json", "backup"] {
        assert_eq!(import(&[(name, export(&retuned()).unwrap())]).unwrap().world, retuned());
    }
}

#[test]
fn an_export_may_be_edited_by_hand() {
    for (from, to) in [
        ("1200", r#""1200""#),
        (": 45", ": 45.0"),
        (r#""kind":"town""#, r#""Kind":"Town ""#),
        ("null", r#""""#),
    ] {
        assert_eq!(with(from, to).unwrap().world, retuned(), "{to}");
    }
    let part = r#"{"emberwake_realm": 1, "numbers": {"fight_seconds": 30}}"#;
    let mut expected = retuned();
    expected.numbers.fight_seconds = 30;
    assert_eq!(read(&[File::new("part", part.as_bytes())], &retuned()).unwrap().world, expected);
}

#[test]
fn a_flaw_in_an_export_has_its_position() {
    for (from, to, flaw) in [
        (
            "round_seconds",
            "round_secs",
            "mine.json: numbers: “round_secs” means nothing here. Did you mean round_seconds?",
        ),
        (
            r#""armours""#,
            r#""armors""#,
            "mine.json: “armors” means nothing here. Did you mean armours?",
        ),
        (
            "1200",
            "true",
            "mine.json: weapons[2].price: invalid type: boolean `true`, expected i64.",
        ),
        (
            r#""level":20"#,
            r#""level":2000"#,
            "mine.json, weapons, row 3: level must be from 0 to 1,000, not 2000.",
        ),
        (
            "1200",
            r#""1,200""#,
            "mine.json: weapons[2].price: “1,200” could mean 1.2 or 1200. Write a whole number with no separator.",
        ),
        ("fruit-tree", "fruit-trees", "mine.json, places, row 3: No icon is called “fruit-trees”."),
        (
            r#"realm": 1"#,
            r#"realm": 2"#,
            "mine.json: A newer Emberwake wrote this file. Upgrade to read it.",
        ),
    ] {
        assert_eq!(with(from, to).unwrap_err(), [flaw]);
    }
}
