//! The admin and players.
