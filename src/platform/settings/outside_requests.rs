//! Whether a request has ever come from another machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A file remembers it, since queued mail leaves after a restart before any request arrives.
#[derive(Clone)]
pub struct OutsideRequests {
    seen: Arc<AtomicBool>,
    marker: PathBuf,
}

impl OutsideRequests {
    pub(super) fn new(data_dir: &Path) -> Self {
        let marker = data_dir.join("reached-from-outside");
        Self { seen: Arc::new(marker.exists().into()), marker }
    }

    pub fn seen(&self) -> bool {
        self.seen.load(Ordering::Relaxed)
    }

    /// Says whether this one is the first.
    pub fn record(&self) -> bool {
        let is_first = !self.seen.swap(true, Ordering::Relaxed);
        if is_first {
            // With DATABASE_URL, the data folder may be missing or read-only.
            self.marker.parent().map(fs::create_dir_all);
            fs::write(&self.marker, "").ok();
        }
        is_first
    }
}
