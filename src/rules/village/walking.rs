//! Steps, and what stops them.

use std::cmp::Ordering;

use super::grid::Tile;
use super::land::Map;
use super::tuning::MAX_BATCH;
use super::{Direction, Event, House, Spot, Steps, Village};
use crate::rules::dice::Seed;
use crate::rules::game::Refusal;

impl Village {
    /// On a refusal, some of the steps may have been taken.
    pub(super) fn walk(&mut self, steps: &[Direction], seed: &Seed) -> Result<Vec<Event>, Refusal> {
        if !(1..=MAX_BATCH).contains(&steps.len()) {
            let count = steps.len();
            return Err(Refusal::Illegal(format!(
                "A walk is 1 to {MAX_BATCH} steps, not {count}."
            )));
        }
        let (mut map, mut events) = (self.map(), Vec::new());
        for (number, &direction) in (1..).zip(steps) {
            let next = self.at.next(direction);
            if let Some(obstacle) = self.obstacle(&map, next) {
                return Err(Refusal::Illegal(format!(
                    "Step {number} goes {} into {obstacle}, so no step was taken.",
                    direction.slug()
                )));
            }
            self.moves += 1;
            if let Some(house) = map.house_with_door(next) {
                events.extend(self.knock(house, seed));
                continue;
            }
            self.tread(direction, &mut events);
            if next.place() != map.place {
                map = self.map();
                let is_new = self.visited.insert(self.land.number_of(map.place));
                if is_new && self.visited.len() == self.land.map_count() {
                    events.push(Event::Explored);
                }
            }
        }
        Ok(events)
    }

    fn tread(&mut self, direction: Direction, events: &mut Vec<Event>) {
        self.at = self.at.next(direction);
        if let Some(errand) = &mut self.errand {
            errand.steps += 1;
        }
        if let Some(Event::Walked { steps, to }) = events.last_mut() {
            steps.0.push(direction);
            *to = self.at;
        } else {
            events.push(Event::Walked { steps: Steps(vec![direction]), to: self.at });
        }
    }

    fn obstacle(&self, map: &Map, next: Spot) -> Option<&'static str> {
        match map.tiles.get(next) {
            Some(Tile::Grass | Tile::Door) => None,
            Some(Tile::Shrub) => Some("a shrub"),
            Some(Tile::Water) => Some("the pond"),
            Some(Tile::Wall) => Some("a wall"),
            // The next map's edge is all grass.
            None => (!self.land.has(next.place())).then_some("the village’s fence"),
        }
    }

    /// The steps that can be taken, led by one that brings the errand nearer.
    pub(super) fn open_ways(&self) -> Vec<Direction> {
        let map = self.map();
        let (goals, last_step) = self.bearing(&map);
        let steps = map.tiles.steps_to(goals);
        let is_there = steps.get(self.at) == Some(Some(0));
        let mut ways = Direction::ALL.to_vec();
        ways.retain(|way| self.obstacle(&map, self.at.next(*way)).is_none());
        ways.sort_by_key(|way| {
            let left = steps.get(self.at.next(*way)).flatten().unwrap_or(u32::MAX);
            (!(is_there && *way == last_step), left)
        });
        ways
    }

    /// Where to head on this map, and the step to take from there. It looks no further than the
    /// map, so it is cheap, and always arrives but not always by the shortest way.
    fn bearing(&self, map: &Map) -> (Vec<Spot>, Direction) {
        let Some(errand) = &self.errand else {
            return (map.houses.iter().map(House::doorstep).collect(), Direction::North);
        };
        let there = errand.to.door.place();
        let way = match (there.column.cmp(&map.place.column), there.row.cmp(&map.place.row)) {
            (Ordering::Less, _) => Direction::West,
            (Ordering::Greater, _) => Direction::East,
            (_, Ordering::Less) => Direction::North,
            (_, Ordering::Greater) => Direction::South,
            _ => return (vec![errand.to.doorstep()], Direction::North),
        };
        let spots = map.tiles.cells().map(|(spot, _)| spot);
        (spots.filter(|spot| spot.next(way).place() != map.place).collect(), way)
    }
}
