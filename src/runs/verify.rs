//! Plays an exported run again, and compares every roll.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::Games;
use super::export::{FORMAT, RunFile};
use super::log::{Input, StoredEvent};
use crate::rules::codex::Codex;
use crate::rules::dice::Seed;

const ADVICE: &str = "export the run again from its page";
const NEWER: &str = "a newer Emberwake exported this run: upgrade this one to verify it";

/// The score that the file's seed, Codex and choices lead to, if it is the one that the file claims.
pub fn verify(games: Games, json: &str) -> Result<u64> {
    let file = parse(json)?;
    let game = games
        .named(Some(&file.game))
        .map_err(|_| anyhow!("{:?} is not a game that this Emberwake knows", file.game))?;
    let ruleset = file.ruleset.unwrap_or(file.rules);
    ensure!(ruleset.max(file.rules) <= game.latest_ruleset, NEWER);
    ensure!(ruleset >= 1 && ruleset == file.rules, "the file is damaged at ruleset: {ADVICE}");
    let (seed, codex) = (Seed::from_bytes(file.seed), Codex::new(file.codex));
    ensure!(codex.is_playable(), "the file's Codex is not one that a server could hold");

    let mut steps = (1..).zip(&file.steps);
    let Some((_, first)) = steps.next() else { bail!("the file has no steps") };
    let Input::Start(setup) = &first.input else { bail!("step 1 does not start a run") };
    let (mut state, outcome) =
        (game.start)(setup, &seed, codex.into(), ruleset).context("step 1 is not allowed")?;
    compare(1, &first.events, outcome.events)?;
    for (number, step) in steps {
        let outcome = state
            .advance(&step.input, &seed)
            .with_context(|| format!("step {number} is not allowed"))?;
        compare(number, &step.events, outcome.events)?;
    }
    let score = state.score().filter(|_| state.is_over());
    let score = score.context("the run has not ended by the file's last step")?;
    ensure!(
        score == file.score,
        "the score differs: the file says {}, but the run earns {score}",
        file.score
    );
    Ok(score)
}

fn parse(json: &str) -> Result<RunFile> {
    let value: Value = serde_json::from_str(json)
        .map_err(|error| anyhow!("this is not JSON ({error}): {ADVICE}"))?;
    let format = value["emberwake_run"].as_u64().ok_or_else(|| {
        anyhow!("this is not an exported run (`emberwake_run` is no whole number): {ADVICE}")
    })?;
    ensure!(format <= u64::from(FORMAT), NEWER);
    serde_path_to_error::deserialize(value)
        .map_err(|error| anyhow!("the file is damaged at {error}: {ADVICE}"))
}

fn compare(step: u32, recorded: &[Value], replayed: Vec<StoredEvent>) -> Result<()> {
    let replayed = replayed.into_iter().map(|stored| stored.facts).collect();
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
