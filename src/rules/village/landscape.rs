//! Lays out one map. Its outermost tiles are always grass, so any edge can be crossed anywhere.

use std::ops::RangeInclusive;

use super::grid::{Grid, Tile};
use super::tuning::{
    HOUSE_HEIGHT, HOUSE_WIDTH, MAP_HEIGHT, MAP_WIDTH, MAX_HOUSES, MIN_HOUSES, MIN_SHRUBS,
    POND_PERCENT,
};
use super::{Direction, Spot};
use crate::rules::dice::Dice;

/// The grass between a house and the pond, the edge or the next house.
const GARDEN: i32 = 2;
const TRIES_AT_A_SITE: usize = 30;

/// The tiles and the doors of the map whose north-west tile is `corner`.
pub fn lay_out(corner: Spot, mut dice: Dice) -> (Grid<Tile>, Vec<Spot>) {
    loop {
        let tiles = Grid::new(corner, MAP_WIDTH, MAP_HEIGHT, Tile::Grass);
        let mut draft = Draft { corner, tiles, doors: Vec::new(), dice: &mut dice };
        draft.dig_pond();
        draft.build_houses();
        draft.plant_shrubs();
        if draft.finish() {
            return (draft.tiles, draft.doors);
        }
    }
}

struct Draft<'a> {
    corner: Spot,
    tiles: Grid<Tile>,
    doors: Vec<Spot>,
    dice: &'a mut Dice,
}

impl Draft<'_> {
    fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.dice.below((range.end() - range.start() + 1) as u64) as i32
    }

    fn spot_within(&mut self, margin: i32) -> Spot {
        let east = self.roll(margin..=MAP_WIDTH - 1 - margin);
        self.corner.plus(east, self.roll(margin..=MAP_HEIGHT - 1 - margin))
    }

    fn is_inland(&self, spot: Spot) -> bool {
        (1..MAP_WIDTH - 1).contains(&(spot.x - self.corner.x))
            && (1..MAP_HEIGHT - 1).contains(&(spot.y - self.corner.y))
    }

    /// Discs that all touch the first, and so make one pond.
    fn dig_pond(&mut self) {
        if !self.dice.chance(POND_PERCENT) {
            return;
        }
        let middle = self.spot_within(7);
        let mut centre = middle;
        for _ in 0..self.roll(2..=5) {
            let radius = self.roll(2..=3);
            for spot in disc(centre, radius) {
                if self.is_inland(spot) {
                    self.tiles.set(spot, Tile::Water);
                }
            }
            centre = middle.plus(self.roll(-3..=3), self.roll(-2..=2));
        }
    }

    fn build_houses(&mut self) {
        let wanted = self.roll(MIN_HOUSES as i32 + 1..=MAX_HOUSES as i32) as usize;
        for _ in 0..TRIES_AT_A_SITE {
            let site = self.spot_within(GARDEN);
            let mut plot = site
                .plus(-GARDEN, -GARDEN)
                .area(HOUSE_WIDTH + 2 * GARDEN, HOUSE_HEIGHT + 2 * GARDEN);
            if self.doors.len() < wanted && plot.all(|spot| self.tiles.is_grass(spot)) {
                for wall in site.area(HOUSE_WIDTH, HOUSE_HEIGHT) {
                    self.tiles.set(wall, Tile::Wall);
                }
                let door = site.plus(HOUSE_WIDTH / 2, HOUSE_HEIGHT - 1);
                self.tiles.set(door, Tile::Door);
                self.doors.push(door);
            }
        }
    }

    fn plant_shrubs(&mut self) {
        for _ in 0..self.roll(3..=5) {
            self.plant_hedge();
        }
        for _ in 0..self.roll(4..=7) {
            self.plant_thicket();
        }
        for _ in 0..self.roll(10..=18) {
            let spot = self.spot_within(1);
            self.plant(spot);
        }
    }

    /// Two sides of a field.
    fn plant_hedge(&mut self) {
        let bend = self.spot_within(3);
        for ways in [[Direction::East, Direction::West], [Direction::North, Direction::South]] {
            let (way, mut spot) = (ways[self.dice.below(2) as usize], bend);
            for _ in 0..self.roll(2..=9) {
                self.plant(spot);
                spot = spot.next(way);
            }
        }
    }

    fn plant_thicket(&mut self) {
        let centre = self.spot_within(2);
        for spot in disc(centre, self.roll(1..=2)) {
            if self.dice.chance(80) {
                self.plant(spot);
            }
        }
    }

    /// Leaves a way round every house, and room in front of it.
    fn plant(&mut self, spot: Spot) {
        let is_beside = |door: &Spot| {
            (spot.x - door.x).abs() <= HOUSE_WIDTH / 2 + 1
                && (-HOUSE_HEIGHT..=GARDEN).contains(&(spot.y - door.y))
        };
        if self.is_inland(spot) && self.tiles.is_grass(spot) && !self.doors.iter().any(is_beside) {
            self.tiles.set(spot, Tile::Shrub);
        }
    }

    /// Overgrows any grass that is shut in, and says whether the map keeps the rules.
    fn finish(&mut self) -> bool {
        let steps = self.tiles.steps_to([self.corner]);
        for (spot, steps) in steps.cells() {
            if steps.is_none() && self.tiles.is_grass(spot) {
                self.tiles.set(spot, Tile::Shrub);
            }
        }
        let mut shrubs = self.tiles.cells().filter(|(_, tile)| *tile == Tile::Shrub);
        self.doors.len() >= MIN_HOUSES
            && shrubs.nth(MIN_SHRUBS - 1).is_some()
            && self.doors.iter().all(|door| self.tiles.is_grass(door.next(Direction::South)))
    }
}

fn disc(centre: Spot, radius: i32) -> impl Iterator<Item = Spot> {
    let square = centre.plus(-radius, -radius).area(2 * radius + 1, 2 * radius + 1);
    square.filter(move |spot| {
        (spot.x - centre.x).pow(2) + (spot.y - centre.y).pow(2) <= radius * (radius + 1)
    })
}
