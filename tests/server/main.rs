//! The server through its real routes and commands, on real PostgreSQL. One binary links quickly.

mod accounts;
mod bad_input;
mod codex;
mod commands;
mod layers;
mod leaderboard;
mod pages;
mod runs;
mod support;
