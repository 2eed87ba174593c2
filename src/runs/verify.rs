//! Plays an exported run again, and compares every roll.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::export::{FORMAT, RunFile};
use super::games::GameKind;
use super::log::{Input, StoredEvent};
use crate::rules::codex::Codex;
use crate::rules::dice::Seed;
use crate::rules::game::RunContext;

const NEWER: &str = "a newer Emberwake exported this run: upgrade this one to verify it";

/// The score that the file's seed, Codex and choices lead to, if it is the one that the file claims.
pub fn verify(json: &str) -> Result<u64> {
    let file = parse(json)?;
    let game = GameKind::named(Some(&file.game))
        .map_err(|_| anyhow!("{:?} is not a game that this Emberwake knows", file.game))?;
    ensure!(file.rules <= game.format, NEWER);
    let (seed, codex) = (Seed::from_bytes(file.seed), Codex::new(file.codex));
    ensure!(codex.is_playable(), "the file's Codex is not one that a server could hold");
    let world = RunContext { seed: &seed, codex: &codex };

    let mut steps = (1..).zip(&file.steps);
    let Some((_, first)) = steps.next() else { bail!("the file has no steps") };
    let Input::Start(setup) = &first.input else { bail!("step 1 does not start a run") };
    let (mut position, outcome) = (game.start)(setup, world).context("step 1 is not allowed")?;
    compare(1, &first.events, outcome.events)?;
    for (number, step) in steps {
        let outcome = position
            .advance(&step.input, world)
            .with_context(|| format!("step {number} is not allowed"))?;
        compare(number, &step.events, outcome.events)?;
    }
    let score = position.score().filter(|_| position.is_over());
    let score = score.context("the run has not ended by the file's last step")?;
    ensure!(
        score == file.score,
        "the score differs: the file says {}, but the run earns {score}",
        file.score
    );
    Ok(score)
}

fn parse(json: &str) -> Result<RunFile> {
    let advice = "export the run again from its page";
    let value: Value = serde_json::from_str(json)
        .map_err(|error| anyhow!("this is not JSON ({error}): {advice}"))?;
    let format = value["emberwake_run"].as_u64().ok_or_else(|| {
        anyhow!("this is not an exported run (`emberwake_run` is no whole number): {advice}")
    })?;
    ensure!(format <= u64::from(FORMAT), NEWER);
    serde_path_to_error::deserialize(value)
        .map_err(|error| anyhow!("the file is damaged at {error}: {advice}"))
}

fn compare(step: u32, recorded: &[Value], replayed: Vec<StoredEvent>) -> Result<()> {
    let replayed = replayed.into_iter().map(|told| told.facts).collect();
    match first_difference("events", &Value::Array(recorded.to_vec()), &replayed) {
        Some(difference) => bail!("step {step} differs at {difference}"),
        None => Ok(()),
    }
}

fn first_difference(path: &str, recorded: &Value, replayed: &Value) -> Option<String> {
    match (recorded, replayed) {
        _ if recorded == replayed => None,
        (Value::Array(ours), Value::Array(theirs)) => {
            (0..ours.len().max(theirs.len())).find_map(|index| {
                first_difference(&format!("{path}[{index}]"), &recorded[index], &replayed[index])
            })
        }
        (Value::Object(ours), Value::Object(theirs)) if recorded["type"] == replayed["type"] => {
            (ours.keys().chain(theirs.keys())).find_map(|name| {
                first_difference(
                    &format!("{path}.{}", name.escape_debug()),
                    &recorded[name],
                    &replayed[name],
                )
            })
        }
        _ => Some(format!("{path}: the file has {recorded}, but the rules give {replayed}")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    use serde_json::json;

    use super::*;

    /// Follows the indexes down into the file, for as far as it goes.
    fn part<'a>(value: &'a mut Value, path: &[Index]) -> &'a mut Value {
        let size = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len()));
        let (Some((index, rest)), Some(size @ 1..)) = (path.split_first(), size) else {
            return value;
        };
        match value {
            Value::Object(fields) => {
                part(fields.values_mut().nth(index.index(size)).unwrap(), rest)
            }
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
        let spoilt =
            (prop::collection::vec(any::<Index>(), 1..7), prop::sample::select(junk.to_vec()));
        let dice = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let outcome =
            TestRunner::new_with_rng(Config::with_cases(80), dice).run(&spoilt, |(path, junk)| {
                let mut copy = file.clone();
                *part(&mut copy, &path) = junk;
                prop_assert!(
                    verify(&copy.to_string()).ok().is_none_or(|score| score == file["score"])
                );
                Ok(())
            });
        outcome.unwrap();
    }
}
