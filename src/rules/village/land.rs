//! The world. A run stores only its number and size, and makes each map when it needs it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{Grid, Tile};
use super::names::Names;
use super::tuning::{MAP_HEIGHT, MAP_WIDTH, MAPS_EACH_WAY, MAX_HOUSES};
use super::{Direction, Place, Spot, landscape};
use crate::rules::dice::Seed;
use crate::rules::game::Refusal;

const NAMES_STREAM: u64 = 0;
const MAPS_STREAM: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Land {
    /// Decides the maps, which are no secret, and nothing else.
    layout: u32,
    pub columns: i32,
    pub rows: i32,
}

pub struct Map {
    pub place: Place,
    pub name: String,
    pub tiles: Grid<Tile>,
    pub houses: Vec<House>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = VillageHouse)]
pub struct House {
    pub owner: String,
    /// Touch it by stepping north from the tile below.
    pub door: Spot,
}

impl House {
    pub fn doorstep(&self) -> Spot {
        self.door.next(Direction::South)
    }
}

impl Map {
    pub fn house_with_door(&self, door: Spot) -> Option<&House> {
        self.houses.iter().find(|house| house.door == door)
    }
}

impl Land {
    pub fn new(layout: u32, size: [u8; 2]) -> Result<Self, Refusal> {
        let [columns, rows] = size.map(i32::from);
        if !size.iter().all(|maps| MAPS_EACH_WAY.contains(maps)) {
            let (least, most) = MAPS_EACH_WAY.into_inner();
            return Err(Refusal::Illegal(format!(
                "A village is {least} to {most} maps each way, not {columns} by {rows}."
            )));
        }
        Ok(Self { layout, columns, rows })
    }

    pub fn map_count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn middle(&self) -> Place {
        Place { row: (self.rows + 1) / 2, column: (self.columns + 1) / 2 }
    }

    pub fn has(&self, place: Place) -> bool {
        (1..=self.rows).contains(&place.row) && (1..=self.columns).contains(&place.column)
    }

    /// Row by row, from 0.
    pub fn number_of(&self, place: Place) -> usize {
        ((place.row - 1) * self.columns + place.column - 1) as usize
    }

    pub fn name_of(&self, place: Place) -> String {
        self.names().map(self.number_of(place))
    }

    pub fn map(&self, place: Place) -> Map {
        let (number, names) = (self.number_of(place), self.names());
        let dice = self.seed().dice(MAPS_STREAM, number as u32);
        let (tiles, doors) = landscape::lay_out(place.corner(), dice);
        let houses = (number * MAX_HOUSES..).zip(doors);
        let houses = houses.map(|(number, door)| House { owner: names.owner(number), door });
        Map { place, name: names.map(number), tiles, houses: houses.collect() }
    }

    /// Row by row.
    pub fn maps(&self) -> impl Iterator<Item = Map> {
        let places = Spot::ORIGIN.area(self.columns, self.rows);
        places.map(|Spot { x, y }| self.map(Place { row: y + 1, column: x + 1 }))
    }

    /// Every tile and every house.
    pub fn whole(&self) -> (Grid<Tile>, Vec<House>) {
        let (width, height) = (self.columns * MAP_WIDTH, self.rows * MAP_HEIGHT);
        let mut tiles = Grid::new(Spot::ORIGIN, width, height, Tile::Grass);
        let mut houses = Vec::new();
        for map in self.maps() {
            map.tiles.cells().for_each(|(spot, tile)| tiles.set(spot, tile));
            houses.extend(map.houses);
        }
        (tiles, houses)
    }

    fn seed(&self) -> Seed {
        Seed::numbered(0, self.layout.into())
    }

    fn names(&self) -> Names {
        Names::draw(self.seed().dice(NAMES_STREAM, 0))
    }
}
