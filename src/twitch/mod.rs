//! The Realm in a Twitch channel's chat. Every server runs this, and the one with the lease connects.

mod chat;
mod heard;
mod helix;
mod lease;
mod link;
mod outbox;
mod relay;
mod socket;
mod stream;
mod tokens;
mod whispers;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use link::routes;
use tokio::sync::mpsc;

use self::helix::Helix;
use self::lease::Lease;
use self::outbox::Outbox;
use crate::platform::settings::Twitch;
use crate::web::Site;

/// Commands beyond this backlog are dropped, so that a raid cannot exhaust memory.
const MAX_WAITING_COMMANDS: usize = 500;

/// What the bot's tasks share.
struct Bot<'a> {
    site: &'a Site,
    settings: &'a Twitch,
    helix: Helix<'a>,
    outbox: Mutex<Outbox>,
}

impl Bot<'_> {
    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs for ever, or returns at once if Twitch is not set up.
pub async fn run(site: Site) {
    let Some(settings) = &site.settings.twitch else { return };
    let helix = match Helix::new(&site, settings) {
        Ok(helix) => helix,
        Err(error) => return tracing::error!("cannot start the Twitch bot: {error:#}"),
    };
    let (bot, lease) =
        (Bot { site: &site, settings, helix, outbox: Mutex::default() }, Lease::new(&site));
    loop {
        lease.won().await;
        let (tell, heard) = mpsc::channel(MAX_WAITING_COMMANDS);
        tokio::select! {
            () = lease.lost() => tracing::warn!("leaving Twitch chat: this server's lease has lapsed"),
            () = chat::stay_connected(&bot, tell) => {}
            () = relay::answer(&bot, heard) => {}
            () = relay::announce(&bot) => {}
            () = stream::follow(&bot) => {}
        }
    }
}
