//! Worked examples of the rules, and what holds over many seeded runs.

mod abilities;
mod access;
mod actions;
mod battle;
mod behaviours;
mod between_fights;
mod elites;
mod making;
mod marks;
mod properties;
mod table;
mod view;
mod whole_runs;
