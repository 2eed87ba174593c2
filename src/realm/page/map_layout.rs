//! The map as the page lays it out, and the command behind each tile.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::realm::view::{MapView, PlaceView, TileView, View};
use crate::rules::realm::world::{Direction, PlaceKind, Tile};

pub struct MapLayout<'a> {
    /// The sea is `None`.
    pub rows: Vec<Vec<Option<Square<'a>>>>,
}

pub struct Square<'a> {
    pub tile: &'a TileView,
    pub place: &'a PlaceView,
    /// The command that takes my hero one step toward it.
    pub step: Option<&'a str>,
    cost: i64,
}

#[derive(Clone, Copy)]
struct Way {
    cost: i64,
    first_step: Option<Direction>,
}

impl<'a> MapLayout<'a> {
    pub fn of(view: &'a View) -> Self {
        let map = &view.map;
        let tiles: BTreeMap<_, _> =
            map.tiles.iter().map(|tile| (Tile { x: tile.x, y: tile.y }, tile)).collect();
        let ways = safest_ways(map, &tiles);
        let steps = view.me.as_ref().map_or(&[][..], |me| &me.steps);
        let square = |at: Tile| {
            let (tile, way) = (*tiles.get(&at)?, ways.get(&at));
            let place = &map.places[tile.place];
            let step = place.go.as_ref().filter(|_| !tile.is_mine).map(|by_name| {
                let first = way.and_then(|way| way.first_step);
                let step = steps.iter().find(|step| Some(step.direction) == first);
                // Asked by name, the rules say why there is no way, or find one through a gate.
                step.map_or(by_name, |step| &step.go).text.as_str()
            });
            Some(Square { tile, place, step, cost: way.map_or(i64::MAX, |way| way.cost) })
        };
        let row = |y| (0..map.width).map(|x| square(Tile { x, y })).collect();
        Self { rows: (0..map.height).map(row).collect() }
    }

    fn squares(&self) -> impl Iterator<Item = &Square<'a>> {
        self.rows.iter().flatten().flatten()
    }

    /// An SVG path of all the land, at 100 units a tile.
    pub fn coast(&self) -> String {
        self.squares().map(Square::outline).collect()
    }

    pub fn ground(&self, place: &PlaceView) -> String {
        self.squares_of(place).map(Square::outline).collect()
    }

    fn squares_of(&self, place: &PlaceView) -> impl Iterator<Item = &Square<'a>> {
        self.squares().filter(|square| square.place.name == place.name)
    }

    /// The id of the tile at which a walk to `place` ends: its boss's in a lair, else the nearest.
    pub fn goal_in(&self, place: &PlaceView) -> String {
        let is_short =
            |square: &Square| place.kind == PlaceKind::Lair && square.tile.boss.is_none();
        let goal = self.squares_of(place).min_by_key(|square| (is_short(square), square.cost));
        goal.map(Square::id).unwrap_or_default()
    }
}

impl Square<'_> {
    pub fn id(&self) -> String {
        format!("tile-{}-{}", self.tile.x, self.tile.y)
    }

    fn outline(&self) -> String {
        format!("M{} {}h100v100h-100z", self.tile.x * 100, self.tile.y * 100)
    }

    /// All that the tile shows, in words.
    pub fn description(&self) -> String {
        let (tile, mut parts) = (self.tile, vec![self.place.name.clone()]);
        parts.extend(tile.is_mine.then(|| "You are here".into()));
        parts.extend(self.place.outlook.as_ref().map(|outlook| match outlook.death_chance {
            0 => "No monsters".into(),
            _ => format!("{} chance of death and {} XP a round", outlook.risk, outlook.xp),
        }));
        parts.extend(tile.portal.as_ref().map(|name| format!("Portal: {name}")));
        parts.extend(tile.boss.as_ref().map(|name| format!("Boss: {name}")));
        parts.extend(tile.who.iter().map(|one| format!("{}, level {}", one.player, one.level)));
        let unnamed = tile.heroes - tile.who.len() as i64;
        parts.extend((unnamed > 0).then(|| format!("And {unnamed} more")));
        parts.join(". ")
    }
}

/// From my tile to every other that can be reached without passing a castle's gate.
fn safest_ways(map: &MapView, tiles: &BTreeMap<Tile, &TileView>) -> BTreeMap<Tile, Way> {
    let Some((&start, home)) = tiles.iter().find(|(_, tile)| tile.is_mine) else {
        return BTreeMap::new();
    };
    let mut ways = BTreeMap::from([(start, Way { cost: 0, first_step: None })]);
    let mut frontier = BTreeSet::from([(0, start)]);
    while let Some((cost, at)) = frontier.pop_first() {
        for direction in Direction::ALL {
            let next = at.toward(direction);
            let Some(tile) = tiles.get(&next).filter(|_| !ways.contains_key(&next)) else {
                continue;
            };
            let place = &map.places[tile.place];
            if place.kind != PlaceKind::Castle || tile.place == home.place {
                let cost = cost + 1 + place.difficulty;
                ways.insert(
                    next,
                    Way { cost, first_step: ways[&at].first_step.or(Some(direction)) },
                );
                frontier.insert((cost, next));
            }
        }
    }
    ways
}
