//! The log, on standard error.

use std::io;

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use super::settings::Settings;

/// Beyond this backlog lines are dropped, so that a stuck reader cannot stall the game.
const MAX_WAITING_LINES: usize = 8192;

/// Dropping the result writes out what is still waiting.
pub fn start(settings: &Settings) -> WorkerGuard {
    let backlog = NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES);
    let (writer, guard) = backlog.finish(io::stderr());
    let lines = fmt::layer().with_writer(writer).with_target(false);
    // Libraries may quote what passes through them, so only their errors are kept.
    let filter =
        Targets::new().with_default(Level::ERROR).with_target("emberwake", settings.log_level);
    let lines = if settings.logs_as_json {
        lines.json().flatten_event(true).with_span_list(false).boxed()
    } else {
        lines.boxed()
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    guard
}
