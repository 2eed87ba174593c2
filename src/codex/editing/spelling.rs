//! Telling a slip of the keys from another word.

/// Both are in lower case, with no spaces or punctuation.
pub fn is_misspelling(typed: &str, known: &str) -> bool {
    let slips_allowed = if known.len() < 7 { 1 } else { 2 };
    // Change one letter of `hp`, and it is another word.
    let keeps_short_word = known.len() > 3 || known.chars().all(|letter| typed.contains(letter));
    keeps_short_word
        && typed.chars().count().abs_diff(known.len()) <= slips_allowed
        && strsim::osa_distance(typed, known) <= slips_allowed
}
