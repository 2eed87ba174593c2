//! Scatters the landscape along the road. Every journey passes the same trees.

use crate::rules::dice::Seed;
use crate::rules::trail::route::{self, Landmark, Region, STOPS};

const SCENE_WIDTH: i64 = 1200;
/// Half the widest sprite, so that none appears out of nowhere.
const MARGIN: i64 = 320;
/// Where the wagon stands in the scene.
const WAGON_X: i64 = 460;
/// How far the road moves in a day.
pub const STRIDE: i64 = 150;
/// The extra strides of a day that crosses a river, which leave the water behind.
const RIVER_STRIDES: i64 = 4;

/// A depth of the scene. The nearer it is, the faster it goes by.
pub struct Layer {
    pub stride: i64,
    spacing: i64,
    ground: i64,
    /// Sprites by region. A blank leaves a gap.
    sprites: [&'static [&'static str]; Region::ALL.len()],
}

pub const CLOUDS: Layer = Layer {
    stride: 14,
    spacing: 290,
    ground: 105,
    sprites: [&["cloud"], &["cloud"], &["cloud"], &["cloud", ""], &["cloud"]],
};

pub const HORIZON: Layer = Layer {
    stride: 44,
    spacing: 170,
    ground: 246,
    sprites: [&["hill"], &["ridge"], &["bank"], &["mesa", "butte"], &["peak"]],
};

pub const DISTANCE: Layer = Layer {
    stride: 80,
    spacing: 85,
    ground: 258,
    sprites: [
        &["knoll", "copse", "knoll", "copse", "farm", "mill", ""],
        &["wood"],
        &["mere", "copse", "mere", ""],
        &["dune", "spire", "dune", ""],
        &["crag", "wood", "crag"],
    ],
};

pub const ROADSIDE: Layer = Layer {
    stride: STRIDE,
    spacing: 95,
    ground: 286,
    sprites: [
        &["oak", "bush", "fence", "fence", "sheep", "", "birch"],
        &["pine", "pine", "pine", "birch", "pine", "bush"],
        &["willow", "reeds", "pool", "reeds", "snag", "heron"],
        &["rock", "cactus", "", "bones", "", "snag", ""],
        &["rock", "pine", "cairn", "", "rock"],
    ],
};

pub const VERGE: Layer = Layer {
    stride: 200,
    spacing: 105,
    ground: 356,
    sprites: [
        &["flowers", "tuft", "flowers"],
        &["fern", "toadstools", "tuft"],
        &["reeds", "tuft"],
        &["stones", "", "tuft"],
        &["stones", "tuft"],
    ],
};

pub struct Sprite {
    pub name: &'static str,
    pub x: i64,
    pub y: i64,
    pub scale: f32,
}

/// The land from where the wagon stands to the next checkpoint, which is as far as one action goes.
pub struct Land {
    travelled: u32,
}

impl Land {
    pub fn from(travelled: u32) -> Self {
        Self { travelled }
    }

    /// The extra strides that the next day of travel takes.
    pub fn leap(&self) -> i64 {
        strides(self.travelled + 1) - strides(self.travelled) - 1
    }

    /// Where the wagon would stand in this scene, `at` days along the road.
    pub fn x(&self, at: &u32) -> i64 {
        WAGON_X + (strides(*at) - strides(self.travelled)) * STRIDE
    }

    pub fn sprites(&self, layer: &Layer) -> Vec<Sprite> {
        let left = strides(self.travelled) * layer.stride;
        let right = strides(route::stop_after(self.travelled).at) * layer.stride + SCENE_WIDTH;
        let sprite = |slot: i64| {
            let mut dice = Seed::numbered(layer.stride as u64, slot.cast_unsigned()).dice(0, 0);
            let mut up_to = |most: i64| dice.below(most as u64) as i64;
            let x = slot * layer.spacing + up_to(layer.spacing * 2 / 3);
            let (y, scale) = (layer.ground + up_to(8), (75 + up_to(50)) as f32 / 100.0);
            let region = region_at((x - WAGON_X) / layer.stride);
            let name = *dice.pick(layer.sprites[region as usize])?;
            let is_clear = layer.stride < STRIDE || !is_at_landmark(x, layer);
            (is_clear && !name.is_empty()).then_some(Sprite { name, x: x - left, y, scale })
        };
        ((left - MARGIN) / layer.spacing..=(right + MARGIN) / layer.spacing)
            .filter_map(sprite)
            .collect()
    }
}

fn strides(travelled: u32) -> i64 {
    let rivers = STOPS.iter().filter(|stop| stop.kind == Landmark::River && stop.at < travelled);
    i64::from(travelled) + rivers.count() as i64 * RIVER_STRIDES
}

fn region_at(stride: i64) -> Region {
    let has_begun = |region: &Region| strides(*region as u32 * Region::WIDTH) <= stride;
    Region::ALL.into_iter().rfind(has_begun).unwrap_or(Region::Meadows)
}

/// A landmark takes up the ground just ahead of a wagon that has stopped for it.
fn is_at_landmark(x: i64, layer: &Layer) -> bool {
    STOPS.iter().any(|stop| (190..640).contains(&(x - WAGON_X - strides(stop.at) * layer.stride)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_is_drawn() {
        let drawings = include_str!("../../../templates/games/trail/sprites.html");
        for layer in [CLOUDS, HORIZON, DISTANCE, ROADSIDE, VERGE] {
            for name in layer.sprites.concat().into_iter().filter(|name| !name.is_empty()) {
                assert!(drawings.contains(&format!("id=\"sprite-{name}\"")), "{name}");
            }
        }
    }

    #[test]
    fn the_land_does_not_jump_when_it_is_redrawn_further_on() {
        let in_sight = |from: u32, at: u32| {
            let land = Land::from(from);
            let shift = land.x(&at) - WAGON_X;
            let sprites = land.sprites(&ROADSIDE).into_iter().map(|it| (it.name, it.x - shift));
            sprites.filter(|(_, x)| (0..SCENE_WIDTH).contains(x)).collect::<Vec<_>>()
        };
        for from in 0..100 {
            let next = route::stop_after(from).at;
            assert!(!in_sight(next, next).is_empty());
            assert_eq!(in_sight(from, next), in_sight(next, next), "from {from}");
        }
    }
}
