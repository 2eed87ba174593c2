//! What a host relies on: crashes, outages, several servers, backups, limits, logs and metrics.

mod backup;
mod caching;
mod crashes;
mod junk;
mod limits;
mod observing;
mod traffic;
mod two_servers;

use std::time::Duration;

/// Waits for something that a server does by itself.
async fn until(what: &str, mut is_so: impl AsyncFnMut() -> bool) {
    for _ in 0..2400 {
        if is_so().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("it never happened that {what}");
}
