//! Positions and directions.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::tuning::{MAP_HEIGHT, MAP_WIDTH};
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = VillageDirection)]
    pub enum Direction {
        North = ("north", "North"),
        East = ("east", "East"),
        South = ("south", "South"),
        West = ("west", "West"),
    }
}

impl Direction {
    pub const fn letter(self) -> char {
        self.slug().as_bytes()[0] as char
    }
}

/// A tile, counted from 0 at the north-west corner of the whole world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[schema(as = VillageSpot)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };

    pub const fn plus(self, east: i32, south: i32) -> Self {
        Self { x: self.x + east, y: self.y + south }
    }

    pub const fn next(self, direction: Direction) -> Self {
        match direction {
            Direction::North => self.plus(0, -1),
            Direction::East => self.plus(1, 0),
            Direction::South => self.plus(0, 1),
            Direction::West => self.plus(-1, 0),
        }
    }

    /// The map that it is on.
    pub const fn place(self) -> Place {
        Place { row: self.y.div_euclid(MAP_HEIGHT) + 1, column: self.x.div_euclid(MAP_WIDTH) + 1 }
    }

    /// The rectangle that has this as its north-west corner, row by row.
    pub fn area(self, width: i32, height: i32) -> impl Iterator<Item = Self> {
        (0..width * height).map(move |index| self.plus(index % width, index / width))
    }
}

/// A map's place in the world, counted from 1 as the page shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = VillagePlace)]
pub struct Place {
    pub row: i32,
    pub column: i32,
}

impl Place {
    pub const fn corner(self) -> Spot {
        Spot { x: (self.column - 1) * MAP_WIDTH, y: (self.row - 1) * MAP_HEIGHT }
    }
}
