//! Worked examples of the rules, and what holds over many seeded runs.

mod access;
mod actions;
mod battle;
mod between_fights;
mod making;
mod table;
mod view;
mod whole_runs;
