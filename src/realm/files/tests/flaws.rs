//! Each flaw is reported with its file and position.

use super::*;
use crate::realm::files::json::MAX_FILE_BYTES;

#[test]
fn one_slip_is_one_flaw() {
    for (from, to, flaw) in [
        (
            "4, 1]",
            "4.5, 1]",
            "Weapons.json, row 1: price: “4.5” is not a whole number from 0 to 1,000,000,000.",
        ),
        ("4, 1]", "4, null]", "Weapons.json, row 1: level: It is missing."),
        (
            "30, 6]",
            "6]",
            "Weapons.json, row 2: It has only 2 cells of [name, price, level]. Write null for one that stays as it is.",
        ),
        (
            r#"4, 5, "Boar", "Owlbear""#,
            "5",
            "Locations.json, row 4: It has only 2 cells of [name, difficulty, reward, killer, ...]. Write null for one that stays as it is.",
        ),
        (
            "1200",
            r#""2,000""#,
            "Weapons.json, row 3: price: “2,000” could mean 2 or 2000. Write a whole number with no separator.",
        ),
        (
            r#"["OvenGloves""#,
            r#"["Name", "Level", "Price"], ["OvenGloves""#,
            "Armors.json: Row 1 has the heading “Level” out of its place. Every row must be [name, price, level].",
        ),
        (
            "teleportation_locations",
            "teleportation_location",
            "Map.json: “teleportation_location” means nothing here. Did you mean teleportation_locations?",
        ),
        ("1200", "1,200", "Weapons.json, row 3: It has more cells than [name, price, level]."),
        (
            r#"["TinBreastplate", 90, 7]"#,
            r#"null, ["ovengloves", 9, 7]"#,
            "Armors.json, row 3: The name ovengloves is taken.",
        ),
        (
            r#"["OvenGloves", 6, 1]"#,
            "7",
            "Armors.json, row 1: “7” is not a row like [name, price, level].",
        ),
        (
            "6, 1],",
            "6, 1]",
            "Armors.json: That is not valid JSON: expected `,` or `]` at line 3 column 3.",
        ),
        (
            r#""Eel"]"#,
            r#""Eel"], ["Moon", 3, 4]"#,
            "Locations.json, row 6: Moon cannot be reached: no tile of it is joined to the start.",
        ),
        (r#""Eel"]"#, "4]", "Locations.json, row 5: killer: “4” is not a name in quotes."),
        (
            r#""Eel"]"#,
            r#""Eel""#,
            "Locations.json: That is not valid JSON: EOF while parsing a list at line 9 column 0.",
        ),
        (
            r#""SaltMarsh", null]"#,
            r#""SaltMarsh", "Forrest"]"#,
            "Map.json, map, x 4, y 2: No place is called “Forrest”. Did you mean Forest?",
        ),
        (
            r#""SaltMarsh", null]"#,
            r#""SaltMarsh", 5]"#,
            "Map.json, map, x 4, y 2: “5” is not a name in quotes.",
        ),
        ("[1, 0]", "[0, 1]", "Map.json, starting_coordinates: There is no place at x 0, y 1."),
        ("[1, 0]", "[1]", "Map.json, starting_coordinates: It must be [x, y], counted from 0."),
        (
            "3, 2]",
            "2, 2]",
            "Map.json, teleportation_locations, row 2: Jetty cannot be reached: there is no place at x 2, y 2.",
        ),
        (
            "4, 0, 2]",
            "4, 1, 2]",
            "Bosses.json, row 1: Old Crust cannot be reached: there is no place at x 4, y 1.",
        ),
        (
            "4, 0, 2]",
            "-1, 1, 2]",
            "Bosses.json, row 1: x: “-1” is not a whole number from 0 to 63.",
        ),
    ] {
        assert_eq!(edited(&[(from, to)]).unwrap_err(), [flaw]);
    }
}

#[test]
fn the_flaws_of_all_files_come_together() {
    let edits =
        [("90", "true"), ("1200", r#""lots""#), (r#""Forest", "Oven""#, r#""Frost", "Oven""#)];
    let flaws = edited(&edits).unwrap_err();
    let positions: Vec<_> = flaws.iter().map(|flaw| flaw.split_once(':').unwrap().0).collect();
    let expected = [
        "Armors.json, row 2",
        "Weapons.json, row 3",
        "Map.json, map, x 3, y 0",
        "Locations.json, row 6",
        "Bosses.json, row 1",
    ];
    assert_eq!(positions, expected);
}

#[test]
fn no_encoding_is_guessed_at() {
    let text = "[\n[\"Dagger\", 5, 1],\n[\"Булава\", 9, 2]\n]";
    let flaws = import(&[("Weapons.json", encoding_rs::WINDOWS_1251.encode(text).0)]).unwrap_err();
    assert_eq!(
        flaws,
        ["Weapons.json: Line 3 is not UTF-8 text. Open the file and save it as UTF-8."]
    );
}

#[test]
fn limits_name_themselves() {
    let row = format!("[{}null]", "null,".repeat(10_000));
    let wide = format!(r#"{{"starting_coordinates": [0, 0], "map": [{row}]}}"#);
    for (name, text, words) in [
        ("Weapons.json", " ".repeat(MAX_FILE_BYTES + 1), "the limit is 5 MB"),
        ("Weapons.json", "[".repeat(100_000), "nested too deeply"),
        ("Weapons.json", format!("[{}[]]", r#"["Axe", 1, 1],"#.repeat(201)), "200 rows at most"),
        ("Weapons.json", format!(r#"[["{}", 1, 1]]"#, "x".repeat(100_000)), "is too long"),
        ("Weapons.json", r#"[["\u001b[1mAxe", 1, 1]]"#.into(), "[1mAxe” has a control character"),
        ("Weapons.json", "\n".into(), "The file is empty"),
        ("Map.json", wide, "64 tiles each way"),
        ("Swords.json", "[]".into(), "must be named Weapons.json"),
    ] {
        let flaws = import(&[(name, text)]).unwrap_err();
        assert!(
            flaws.len() == 1 && flaws[0].starts_with(name) && flaws[0].contains(words),
            "{flaws:?}"
        );
    }
    let flaws = import(&[("Weapons.json", format!("[{}1]", "1,".repeat(149)))]).unwrap_err();
    assert_eq!((flaws.len(), flaws[100].as_str()), (101, "And 50 more."));
}
