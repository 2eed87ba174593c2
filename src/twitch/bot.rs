//! What the bot's tasks share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::helix::Helix;
use super::outbox::Outbox;
use crate::platform::settings::Twitch;
use crate::realm::Realm;
use crate::web::Site;

pub struct Bot<'a> {
    pub realm: &'a Realm,
    pub site: &'a Site,
    pub settings: &'a Twitch,
    pub helix: Helix<'a>,
    outbox: Mutex<Outbox>,
}

impl<'a> Bot<'a> {
    pub fn new(realm: &'a Realm, settings: &'a Twitch) -> anyhow::Result<Self> {
        let site = &realm.site;
        let helix = Helix::new(site, settings)?;
        Ok(Self { realm, site, settings, helix, outbox: Mutex::default() })
    }

    pub fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
