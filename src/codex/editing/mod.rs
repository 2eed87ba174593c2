//! What a change to the Codex is, and the one set of checks that it must pass, whether it comes
//! from a form, a file or the history.

mod changes;
mod draft;
mod field;
mod flaws;
mod names;
mod number;
mod quote;
mod spelling;
mod values;

pub use changes::{Changes, Verb};
pub use draft::{Draft, Fault};
pub use field::Field;
pub use flaws::{MAX_ENTRIES, flaws};
pub use names::name_key;
pub use number::{Grouping, whole};
pub use quote::quote;
pub use spelling::is_misspelling;
pub use values::{MAX_LORE, MAX_NAME, kind, least_stat, slug};

use crate::rules::codex::{Codex, Entry};

/// The entries with `entry` in the place of `slug`, or at the end. With none, `slug` is left out.
pub fn replacing(codex: &Codex, slug: &str, entry: Option<&Entry>) -> Vec<Entry> {
    let kept =
        codex.entries().iter().filter_map(|old| if old.slug == slug { entry } else { Some(old) });
    kept.chain(entry.filter(|_| codex.get(slug).is_none())).cloned().collect()
}
