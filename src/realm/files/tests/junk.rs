//! Whatever the bytes, an import gives a playable world or flaws that say where they are.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::*;
use crate::realm::editing::changes;
use crate::realm::files::export;

const VALUES: &[&str] = &[
    "null",
    "true",
    "0",
    "1",
    "3",
    "-1",
    "64",
    "1e99",
    "2147483647",
    "-9223372036854775808",
    "0.5",
    "[]",
    "[[]]",
    "[null]",
    "{}",
    r#""""#,
    r#""Town""#,
    r#""forest""#,
    r#""north""#,
    r#""!!""#,
    r#""12""#,
    r#""\u001b[2J\n\u0000""#,
    r#""İß\u202e""#,
    r#"["Forest", 1, 1]"#,
];

/// The samples, or one export of them, and which file to harm.
fn victim(choice: usize) -> (Vec<(&'static str, Vec<u8>)>, usize) {
    match choice {
        0..5 => (SAMPLES.map(|(name, text)| (name, text.into())).into(), choice),
        5..10 => (vec![(SAMPLES[choice - 5].0, SAMPLES[choice - 5].1.into())], 0),
        _ => (vec![("world.json", export(&sample_world()).unwrap().into())], 0),
    }
}

fn pointers(value: &Value, path: String) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let below =
        children.into_iter().flat_map(|(key, item)| pointers(item, format!("{path}/{key}")));
    below.chain([path.clone()]).collect()
}

fn is_handled(files: &[(&str, Vec<u8>)]) -> Result<(), TestCaseError> {
    let lines = match import(files) {
        Ok(Import { world, notes }) => {
            prop_assert_eq!(world.validate(), []);
            prop_assert_eq!(&import(&[("again", export(&world).unwrap())]).unwrap().world, &world);
            [notes, changes::between(&World::shipped(), &world)].concat()
        }
        Err(flaws) => {
            let is_placed =
                |flaw: &String| flaw.contains(".json") || flaw.starts_with("The Realm's own");
            prop_assert!(!flaws.is_empty() && flaws.iter().all(is_placed), "{flaws:?}");
            flaws
        }
    };
    prop_assert!(!lines.concat().contains(char::is_control), "{lines:?}");
    Ok(())
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn damaged_bytes(choice in 0..12usize, edits in vec((any::<Index>(), 0..4usize, vec(any::<u8>(), 0..3)), 1..3)) {
        let (mut files, index) = victim(choice);
        let file = &mut files[index].1;
        for (place, length, bytes) in edits {
            let start = place.index(file.len());
            file.splice(start..(start + length).min(file.len()), bytes);
        }
        is_handled(&files)?;
    }

    #[test]
    fn wrong_values_in_good_json(choice in 0..14usize, swaps in vec((any::<Index>(), select(VALUES)), 1..4)) {
        let (mut files, index) = victim(choice);
        let mut json: Value = serde_json::from_slice(&files[index].1).unwrap();
        for (place, value) in swaps {
            let pointer = place.get(&pointers(&json, String::new())).clone();
            *json.pointer_mut(&pointer).unwrap() = serde_json::from_str(value).unwrap();
        }
        files[index].1 = json.to_string().into();
        is_handled(&files)?;
    }
}
