//! A picture of the map, secret places and all.

use super::input::tile_value;
use crate::realm::editing::changes::at;
use crate::rules::realm::World;
use crate::rules::realm::world::{MAX_MAP_SIDE, Place, Tile};
use crate::web::art;

/// What may stand on a tile.
#[derive(Clone, Copy)]
pub struct Mark {
    pub label: &'static str,
    icon: &'static str,
    ink: &'static str,
}

pub const START: Mark = Mark { label: "Start", icon: "flying-flag", ink: "gold" };
pub const PORTAL: Mark = Mark { label: "Portal", icon: "magic-portal", ink: "sky" };
pub const BOSS: Mark = Mark { label: "Boss", icon: "daemon-skull", ink: "blood" };

impl Mark {
    pub const ALL: [Self; 3] = [START, PORTAL, BOSS];

    pub fn picture(&self) -> String {
        art::icon(self.icon, self.ink)
    }
}

pub struct MapPreview {
    pub rows: Vec<Vec<Square>>,
}

pub struct Square {
    /// Its tile, as a form posts it.
    pub value: String,
    /// All that is there, for those who cannot see the picture.
    pub label: String,
    pub land: Option<Land>,
    pub marks: Vec<Mark>,
}

pub struct Land {
    pub name: String,
    pub colour: String,
    pub picture: String,
}

impl MapPreview {
    pub fn of(world: &World) -> Self {
        Self::with_margin(world, 0)
    }

    /// With an empty column and row to grow into.
    pub fn with_room(world: &World) -> Self {
        Self::with_margin(world, 1)
    }

    fn with_margin(world: &World, margin: i32) -> Self {
        let last = |side: fn(Tile) -> i32| {
            let furthest = world.tiles().map(|(tile, _)| side(tile)).max().unwrap_or(0);
            (furthest + margin).min(MAX_MAP_SIDE as i32 - 1)
        };
        let (right, bottom) = (last(|tile| tile.x), last(|tile| tile.y));
        let row = |y| (0..=right).map(|x| square(world, Tile { x, y })).collect();
        Self { rows: (0..=bottom).map(row).collect() }
    }
}

fn square(world: &World, tile: Tile) -> Square {
    let place = world.place_at(tile);
    let standing = [
        (tile == world.start).then(|| (START, "the start".to_owned())),
        world.portal_at(tile).map(|portal| (PORTAL, format!("the portal {}", portal.name))),
        world.boss_at(tile).map(|boss| (BOSS, format!("the boss {}", boss.name))),
    ];
    let (marks, names): (_, Vec<_>) = standing.into_iter().flatten().unzip();
    let name = place.map_or("Nothing", |place| &place.name);
    let label = [vec![name.to_owned(), at(tile)], names].concat().join(", ");
    let land = place.map(|it| Land {
        name: it.name.clone(),
        colour: it.colour.clone(),
        picture: picture(it),
    });
    Square { value: tile_value(tile), label, land, marks }
}

pub fn picture(place: &Place) -> String {
    art::tinted(&place.icon, "#ffffff", &place.colour)
}
