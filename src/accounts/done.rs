//! What a page says after a redirect from a form.

use serde::Deserialize;

/// The key by which a redirect says what was done.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Done {
    done: String,
}

impl Done {
    pub fn words(&self, known: &[(&str, &'static str)]) -> Option<&'static str> {
        known.iter().find(|(key, _)| *key == self.done).map(|(_, words)| *words)
    }
}
