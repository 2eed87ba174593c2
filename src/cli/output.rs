//! Standard output.

use std::io::{self, Write};

use anyhow::{Context, Result};

pub fn print(output: &str) -> Result<()> {
    match io::stdout().write_all(output.as_bytes()) {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}
