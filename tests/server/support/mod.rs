//! What the tests share.

mod app;
mod client;
mod play;
mod program;

pub use app::{PASSWORD, TestApp};
pub use client::{Client, Reply};
pub use play::RunJson;
pub use program::{Outcome, Program};
