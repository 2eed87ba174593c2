//! Who may look at a run, and when its seed may be shown.

use time::Date;

use super::{Run, Status, daily};
use crate::web::{Error, Player, Result, Site};

/// Why a run is for its player's eyes only.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    DayNotOver,
    WatchingOff,
}

impl Secrecy {
    pub fn of(site: &Site, day: Option<Date>, status: Status, is_watchable: bool) -> Option<Self> {
        match day {
            Some(day) if day >= daily::today(site) => Some(Self::DayNotOver),
            _ => (status == Status::Live && !is_watchable).then_some(Self::WatchingOff),
        }
    }
}

impl Run {
    pub fn is_hidden_from(&self, viewer: Option<&Player>) -> bool {
        self.check_visible_to(viewer).is_err()
    }

    pub(super) fn check_visible_to(&self, viewer: Option<&Player>) -> Result<()> {
        Err(Error::forbidden(match self.secrecy.filter(|_| !self.belongs_to(viewer)) {
            None => return Ok(()),
            Some(Secrecy::DayNotOver) => {
                "A daily run stays hidden until its day is over, at midnight UTC."
            }
            Some(Secrecy::WatchingOff) => "This player has turned watching off.",
        }))
    }
}

/// An export holds the seed and a challenge plays it.
pub async fn check_seed_is_free(site: &Site, run: &Run) -> Result<()> {
    match why_seed_is_secret(site, run).await? {
        Some(refusal) => Err(refusal),
        None => Ok(()),
    }
}

pub async fn why_seed_is_secret(site: &Site, run: &Run) -> Result<Option<Error>> {
    if run.status != Status::Finished {
        return Ok(Some(Error::conflict(
            "Only a run that has been played to its end can be exported or sent as a challenge.",
        )));
    }
    let Some(day) = run.day else { return Ok(None) };
    let detail = "A daily run can be exported or sent as a challenge once its day is over and nobody is still playing for a place.";
    Ok(daily::is_contested(site, day).await?.then(|| Error::forbidden(detail)))
}
