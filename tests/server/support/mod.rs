//! What the tests share.

mod app;
mod client;
mod daemon;
mod mail;
mod play;
mod program;
mod wait;

pub use app::{PASSWORD, TestApp};
pub use client::{Client, Reply};
pub use daemon::{Nginx, PgBouncer};
pub use mail::Mailbox;
pub use play::RunJson;
pub use program::{Outcome, Private, Program, Server};
pub use wait::until;
