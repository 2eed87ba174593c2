//! Fits what the files do not speak of to what they do.

use std::cmp::Reverse;

use super::report::Report;
use crate::rules::realm::World;
use crate::rules::realm::words::same_name;
use crate::rules::realm::world::{PlaceKind, Tile};

fn is_mapped(world: &World, name: &str) -> bool {
    world.map.iter().flatten().flatten().any(|cell| same_name(cell, name))
}

fn name_at(world: &World, tile: Tile) -> Option<&str> {
    world.place_at(tile).map(|place| place.name.as_str())
}

/// With no new map, the old one still needs all its places.
pub fn keep_mapped_places(world: &mut World, present: &World) {
    let left_out = present.places.iter().filter(|old| world.place_named(&old.name).is_none());
    let kept: Vec<_> = left_out.cloned().collect();
    world.places.extend(kept);
}

pub fn drop_unmapped_places(world: &mut World, report: &mut Report) {
    for place in std::mem::take(&mut world.places) {
        if is_mapped(world, &place.name) {
            world.places.push(place);
        } else {
            report.notes.push(format!("{} is not on the new map, so it goes.", place.name));
        }
    }
}

pub fn respell_map(world: &mut World) {
    let mut map = std::mem::take(&mut world.map);
    for cell in map.iter_mut().flatten().flatten() {
        if let Some(place) = world.place_named(cell) {
            cell.clone_from(&place.name);
        }
    }
    world.map = map;
}

pub fn drop_stranded_portals(world: &mut World, present: &World, report: &mut Report) {
    for portal in std::mem::take(&mut world.portals) {
        if name_at(world, portal.at) == name_at(present, portal.at) {
            world.portals.push(portal);
        } else {
            report.notes.push(format!(
                "The land under the portal {} has changed, so it goes.",
                portal.name
            ));
        }
    }
}

/// A boss whose tile has changed follows its place, or else takes the most dangerous wild one.
pub fn rehouse_bosses(world: &mut World, present: &World, report: &mut Report) {
    for index in 0..world.bosses.len() {
        let was_at = world.bosses[index].at;
        let home = name_at(present, was_at);
        if name_at(world, was_at) == home {
            continue;
        }
        let free =
            world.tiles().filter(|(at, _)| *at != world.start && world.boss_at(*at).is_none());
        let best = free.min_by_key(|(_, place)| {
            let is_home = Some(place.name.as_str()) == home;
            Reverse((is_home, place.kind == PlaceKind::Lair, place.difficulty))
        });
        if let Some((at @ Tile { x, y }, place)) = best {
            let boss = &world.bosses[index].name;
            report.notes.push(format!("{boss} moves to {}, at x {x}, y {y}.", place.name));
            world.bosses[index].at = at;
        }
    }
}
