//! The admin and the Codex.
