//! What the player can see.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::land::{Land, Map};
use super::{Errand, Good, House, Place, Spot, Village};
use crate::rules::game::Game;

#[derive(Serialize, ToSchema)]
#[schema(as = VillageView)]
pub struct View {
    pub walker: String,
    pub at: Spot,
    /// Every step and knock so far, by which a page can tell which of its own have arrived.
    pub moves: u64,
    /// The map that the walker is on. The run's first event has them all.
    pub map: Chart,
    pub errand: Option<Request>,
    /// The steps taken on the present errand.
    pub errand_steps: u64,
    pub delivered: u32,
    /// The steps taken for the deliveries that count, and the fewest that would have done.
    pub steps: u64,
    pub shortest: u64,
    pub score: Option<u64>,
    /// The last thing said at a door.
    pub message: String,
}

/// The whole world, with its maps row by row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = VillageWorld)]
pub struct Atlas {
    pub columns: i32,
    pub rows: i32,
    pub maps: Vec<Chart>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = VillageMap)]
pub struct Chart {
    pub name: String,
    pub place: Place,
    /// From north to south: `.` is grass, `*` a shrub, `~` water, `#` a house and `D` its door.
    pub tiles: Vec<String>,
    pub houses: Vec<House>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = VillageErrand)]
pub struct Request {
    pub good: Good,
    pub label: String,
    pub to: House,
    pub place: Place,
    pub map_name: String,
    /// The fewest steps from door to door.
    pub shortest: u64,
}

impl From<Map> for Chart {
    fn from(Map { place, name, tiles, houses }: Map) -> Self {
        Self { name, place, tiles: tiles.rows(), houses }
    }
}

impl Errand {
    pub(super) fn request(&self, land: &Land) -> Request {
        let place = self.to.door.place();
        Request {
            good: self.good,
            label: self.good.label().into(),
            to: self.to.clone(),
            place,
            map_name: land.name_of(place),
            shortest: self.shortest,
        }
    }
}

impl Village {
    pub fn atlas(&self) -> Atlas {
        let maps = self.land.maps().map(Chart::from).collect();
        Atlas { columns: self.land.columns, rows: self.land.rows, maps }
    }

    pub(super) fn seen(&self) -> View {
        View {
            walker: self.walker.clone(),
            at: self.at,
            moves: self.moves,
            map: self.map().into(),
            errand: self.errand.as_ref().map(|errand| errand.request(&self.land)),
            errand_steps: self.errand.as_ref().map_or(0, |errand| errand.steps),
            delivered: self.delivered,
            steps: self.steps,
            shortest: self.shortest,
            score: self.score(),
            message: self.message.clone(),
        }
    }
}
