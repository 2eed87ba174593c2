//! The wagon, its road and its party at one moment: what a live run and a replay both draw.

use askama::Template;

use super::land::{self, Land};
use crate::rules::trail::party::{self, Traveller};
use crate::rules::trail::route::{self, Landmark, Region, STOPS};
use crate::rules::trail::{Snapshot, tuning};

#[derive(Template)]
#[template(path = "games/trail/scene.html")]
pub struct Scene {
    pub party: Vec<Traveller>,
    pub now: Snapshot,
    land: Land,
    /// A change of it tells the page that a new kind of choice has come.
    title_id: &'static str,
    title: String,
}

/// The heights on the route map of every tenth day, in per cent.
const ROUTE: [u32; 11] = [62, 40, 58, 36, 52, 66, 44, 60, 42, 54, 36];

impl Scene {
    pub fn new(
        party: Vec<Traveller>,
        now: Snapshot,
        title_id: &'static str,
        title: String,
    ) -> Self {
        Self { party, now, land: Land::from(now.travelled), title_id, title }
    }

    pub fn called(&self, who: usize) -> String {
        party::called(&self.party, who)
    }

    /// Eases from one height to the next, so that the route winds.
    fn route_y(&self, at: &u32) -> String {
        let height = |index: u32| f64::from(ROUTE[(index as usize).min(ROUTE.len() - 1)]);
        let (from, to, part) = (height(at / 10), height(at / 10 + 1), f64::from(at % 10) / 10.0);
        format!("{:.1}%", from + (to - from) * part * part * (3.0 - 2.0 * part))
    }

    fn next_stop(&self) -> &str {
        route::stop_after(self.now.travelled).name
    }

    fn winter_in(&self) -> u32 {
        tuning::WINTER.saturating_sub(self.now.day)
    }

    /// How much of the route winter has covered, in per cent.
    fn frost(&self) -> u32 {
        (self.now.day * 100 / tuning::WINTER).min(100)
    }
}

pub fn road_title(travelled: u32) -> String {
    format!("The road to {}", route::stop_after(travelled).name)
}

fn landmark_icon(landmark: &Landmark) -> String {
    match landmark {
        Landmark::Fort => crate::web::art::icon("watchtower", "ember"),
        Landmark::River => crate::web::art::icon("wave-crest", "sky"),
        Landmark::Goal => crate::web::art::icon("village", "gold"),
    }
}
