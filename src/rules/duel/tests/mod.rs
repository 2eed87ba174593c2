mod advanced;
mod basic;
mod party;
mod starting;
mod table;
mod whole_runs;
