//! Putting a place on a tile.

use crate::rules::realm::World;
use crate::rules::realm::world::{MAX_MAP_SIDE, Tile};

/// The map grows to take the tile in.
pub fn set(world: &mut World, tile: Tile, place: Option<&str>) -> Result<(), String> {
    let side = |side| usize::try_from(side).ok().filter(|side| *side < MAX_MAP_SIDE);
    let (Some(x), Some(y)) = (side(tile.x), side(tile.y)) else {
        return Err(format!("The map can be {MAX_MAP_SIDE} tiles each way at most."));
    };
    if place.is_some() || world.place_at(tile).is_some() {
        world.map.resize(world.map.len().max(y + 1), Vec::new());
        let row = &mut world.map[y];
        row.resize(row.len().max(x + 1), None);
        row[x] = place.map(String::from);
    }
    Ok(())
}
