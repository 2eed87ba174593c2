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
/// The first warns at every login, and the second quotes passwords.
const ERRORS_ONLY: [&str; 2] = ["tower_sessions", "sqlx_postgres::options::pgpass"];

/// Dropping the result writes out what is still waiting.
pub fn start(settings: &Settings) -> WorkerGuard {
    let backlog = NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES);
    let (writer, guard) = backlog.finish(io::stderr());
    let lines = fmt::layer().with_writer(writer).with_target(false);
    // Below their warnings, libraries quote what passes through them.
    let filter = Targets::new()
        .with_default(Level::WARN.min(settings.log_level))
        .with_targets(ERRORS_ONLY.map(|library| (library, Level::ERROR)))
        .with_target("emberwake", settings.log_level);
    let lines = if settings.logs_as_json {
        lines.json().flatten_event(true).with_span_list(false).boxed()
    } else {
        lines.boxed()
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    guard
}
