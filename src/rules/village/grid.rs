//! A rectangle of tiles, and how far apart they are on foot.

use std::collections::VecDeque;

use super::{Direction, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Grass,
    Shrub,
    Water,
    Wall,
    Door,
}

impl Tile {
    pub const fn symbol(self) -> char {
        match self {
            Self::Grass => '.',
            Self::Shrub => '*',
            Self::Water => '~',
            Self::Wall => '#',
            Self::Door => 'D',
        }
    }
}

pub struct Grid<T> {
    corner: Spot,
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(corner: Spot, width: i32, height: i32, fill: T) -> Self {
        Self { corner, width, height, cells: vec![fill; (width * height) as usize] }
    }

    fn index(&self, spot: Spot) -> Option<usize> {
        let (x, y) = (spot.x - self.corner.x, spot.y - self.corner.y);
        if x < 0 || y < 0 || x >= self.width || y >= self.height {
            return None;
        }
        Some((y * self.width + x) as usize)
    }

    pub fn get(&self, spot: Spot) -> Option<T> {
        Some(self.cells[self.index(spot)?])
    }

    /// Does nothing off the grid.
    pub fn set(&mut self, spot: Spot, value: T) {
        if let Some(index) = self.index(spot) {
            self.cells[index] = value;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Spot, T)> {
        self.corner.area(self.width, self.height).zip(self.cells.iter().copied())
    }
}

impl Grid<Tile> {
    pub fn is_grass(&self, spot: Spot) -> bool {
        matches!(self.get(spot), Some(Tile::Grass))
    }

    pub fn rows(&self) -> Vec<String> {
        let spell = |row: &[Tile]| row.iter().map(|tile| tile.symbol()).collect();
        self.cells.chunks(self.width as usize).map(spell).collect()
    }

    /// The steps from each tile to the nearest of `goals`, where there is a way.
    pub fn steps_to(&self, goals: impl IntoIterator<Item = Spot>) -> Grid<Option<u32>> {
        let mut steps = Grid::new(self.corner, self.width, self.height, None);
        let mut frontier: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        for (goal, _) in &frontier {
            steps.set(*goal, Some(0));
        }
        while let Some((spot, count)) = frontier.pop_front() {
            for direction in &Direction::ALL {
                let next = spot.next(*direction);
                if let Some(index) = self.index(next)
                    && let (Tile::Grass, None) = (self.cells[index], steps.cells[index])
                {
                    steps.cells[index] = Some(count + 1);
                    frontier.push_back((next, count + 1));
                }
            }
        }
        steps
    }
}
