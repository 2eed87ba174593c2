//! What the features stand on: settings, the database, the job queue, mail and the clock.

pub mod cache;
pub mod clock;
pub mod cluster;
pub mod database;
pub mod hashing;
pub mod jobs;
pub mod mail;
pub mod settings;
