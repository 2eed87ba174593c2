//! The server through its real routes and commands, on real PostgreSQL. One binary links quickly.

mod accounts;
mod admin_codex;
mod admin_guard;
mod admin_players;
mod bad_input;
mod codex;
mod commands;
mod daily;
mod duel;
mod effect_names;
mod games;
mod hosting;
mod layers;
mod leaderboard;
mod openapi;
mod pages;
mod premium;
mod profile;
mod realm;
mod realm_admin;
mod realm_page;
mod rulesets;
mod runs;
mod settings_changes;
mod sharing;
mod simulate;
#[path = "../stripe_double/mod.rs"]
mod stripe_double;
mod support;
mod trail;
mod twitch;
mod verify;
mod village;
