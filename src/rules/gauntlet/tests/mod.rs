//! Worked examples of the rules, and what holds over many seeded runs.
