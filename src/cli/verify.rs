//! `emberwake verify`

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::games::GAMES;
use crate::runs;

const MAX_MEGABYTES: u64 = 32;

pub fn run(path: &Path) -> Result<()> {
    let limit = MAX_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "this is not an exported run: it is over {MAX_MEGABYTES} MB"
    );
    // Windows tools save text as UTF-16 or with a byte order mark, and this reads both.
    let (json, _, _) = encoding_rs::UTF_8.decode(&bytes);
    println!("Verified: the run earns a score of {}.", runs::verify(GAMES, &json)?);
    Ok(())
}
