//! Keeps a spreadsheet from running text as a formula, in a way that can be undone exactly.
//!
//! An apostrophe goes before the text. Where lists are written with semicolons, a spreadsheet
//! starts a new cell at each one, so what follows a semicolon gets the same.

const STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn escape(text: &str) -> String {
    each_part(
        text,
        |part| if looks_like_formula(part) { format!("'{part}") } else { part.to_owned() },
    )
}

pub fn unescape(cell: &str) -> String {
    each_part(cell, |part| {
        part.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(part).to_owned()
    })
}

/// Looking past apostrophes means that the text's own are never mistaken for ours.
fn looks_like_formula(part: &str) -> bool {
    part.trim_start_matches(['\'', '"', ' ']).starts_with(STARTS)
}

fn each_part(text: &str, change: impl Fn(&str) -> String) -> String {
    text.split_inclusive(';').map(change).collect()
}
