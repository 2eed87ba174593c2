//! What the features stand on: settings, the database and the clock.

pub mod cache;
pub mod clock;
pub mod cluster;
pub mod database;
pub mod hashing;
pub mod settings;
