use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};

use super::GAMES;
use crate::runs::verify;

/// Follows the indexes down into the file, for as far as it goes.
fn part<'a>(value: &'a mut Value, path: &[Index]) -> &'a mut Value {
    let size = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len()));
    let (Some((index, rest)), Some(size @ 1..)) = (path.split_first(), size) else {
        return value;
    };
    match value {
        Value::Object(fields) => part(fields.values_mut().nth(index.index(size)).unwrap(), rest),
        items => part(&mut items[index.index(size)], rest),
    }
}

#[test]
fn junk_anywhere_in_a_file_never_earns_another_score() {
    let file: Value =
        serde_json::from_str(include_str!("../../tests/server/fixtures/exported-run.json"))
            .unwrap();
    let junk =
        [json!(null), json!(0), json!(-1), json!(u64::MAX), json!("é"), json!([]), json!({})];
    let spoilt = (prop::collection::vec(any::<Index>(), 1..7), prop::sample::select(junk.to_vec()));
    let dice = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome =
        TestRunner::new_with_rng(Config::with_cases(80), dice).run(&spoilt, |(path, junk)| {
            let mut copy = file.clone();
            *part(&mut copy, &path) = junk;
            prop_assert!(
                verify(GAMES, &copy.to_string()).ok().is_none_or(|score| score == file["score"])
            );
            Ok(())
        });
    outcome.unwrap();
}
