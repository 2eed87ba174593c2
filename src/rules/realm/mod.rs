//! The Realm: one shared, lasting world, played by short commands.

pub mod feed;
pub mod view;
pub mod words;
pub mod world;

pub use world::World;

pub type PlayerId = i64;
