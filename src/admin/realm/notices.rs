//! What a page says after a change.

pub const DONE: [(&str, &str); 3] = [
    ("saved", "Saved. The Realm is running with it now."),
    ("unchanged", "Nothing was different, so nothing was saved."),
    ("called", "The boss is back."),
];
