//! What a host relies on: crashes, outages, several servers, backups, limits, logs and metrics.

mod backup;
mod caching;
mod crashes;
mod junk;
mod limits;
mod observing;
mod releases;
mod traffic;
mod two_servers;
