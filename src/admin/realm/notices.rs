//! What a page says after a change.

pub const DONE: [(&str, &str); 4] = [
    ("saved", "Saved. The Realm is running with it now."),
    ("unchanged", "Nothing was different, so nothing was saved."),
    ("restored", "Restored, as a new revision. The Realm is running with it now."),
    ("called", "The boss is back."),
];
