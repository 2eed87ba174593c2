//! How fast the Gauntlet's rules run, with no server around them.

use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result};
use emberwake::internal::{Codex, Ruleset, simulate};

use crate::report::Report;

const RUNS: u32 = 2000;

pub fn attack_runs(report: &mut Report) -> Result<()> {
    let (codex, one_core) =
        (Codex::shipped(), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
    let (began, attack_took) = (Instant::now(), OnceLock::new());
    // The bots play one after another, `attack` first.
    let note_attack_done = |done, _| {
        if done == u64::from(RUNS) {
            attack_took.get_or_init(|| began.elapsed());
        }
    };
    one_core.install(|| simulate(&codex, Ruleset::latest(), RUNS, 0, note_attack_done))?;
    let rate = f64::from(RUNS) / attack_took.get().context("the bot did not finish")?.as_secs_f64();
    let work = "Simulator: whole `attack` runs on one core";
    report.row(work, "", &format!("{rate:.0}/s"), "at least 1,000", rate >= 1000.0);
    Ok(())
}
