//! The script's files do not say which places are towns, castles or lairs.

use super::report::Report;
use crate::realm::editing::appearance;
use crate::rules::realm::World;
use crate::rules::realm::world::{Place, PlaceKind};

/// The script's own Town has difficulty 1.
const MILD: i64 = 1;
const CASTLES: [&str; 5] = ["castle", "palace", "citadel", "keep", "fortress"];
const TOWNS: [&str; 6] = ["town", "village", "city", "hamlet", "market", "port"];

pub fn decide(world: &mut World, present: &World, report: &mut Report) {
    let mut kinds: Vec<_> = world.places.iter().map(|place| guess(place, world, present)).collect();
    let home = world.place_at(world.start);
    if let Some(home) = world.places.iter().position(|place| Some(place) == home) {
        let is_mild = world.places[home].difficulty <= MILD && kinds[home] != PlaceKind::Castle;
        // Otherwise the start is more likely a slip, which the rules will report.
        if is_mild || !kinds.contains(&PlaceKind::Town) {
            kinds[home] = PlaceKind::Town;
        }
    }
    for (place, kind) in world.places.iter_mut().zip(kinds) {
        let old = present.place_named(&place.name);
        if old.is_none() {
            let Place { icon, colour, .. } = appearance::new_place(place.name.clone(), kind);
            (place.icon, place.colour) = (icon, colour);
        }
        if old.map_or(PlaceKind::Wild, |old| old.kind) != kind {
            report.notes.push(format!(
                "{} is taken to be of the kind {}.",
                place.name,
                kind.label()
            ));
        }
        if kind.has_monsters() && place.monsters.is_empty() {
            place.monsters.push("a monster".into());
        }
        place.kind = kind;
    }
    for place in world.places.iter().filter(|it| it.kind.has_monsters() && is_all_lair(it, world)) {
        let name = &place.name;
        report.notes.push(format!("{name} has no monsters while a boss has its only tile."));
    }
}

fn guess(place: &Place, world: &World, present: &World) -> PlaceKind {
    let is_mild = place.difficulty <= MILD;
    let is_called = |words: &[&str]| appearance::has_word(&place.name, words);
    let still_fits = |old: &&Place| {
        let is_safe = matches!(old.kind, PlaceKind::Town | PlaceKind::Castle);
        !is_safe || is_mild || old.difficulty == place.difficulty
    };
    match present.place_named(&place.name).filter(still_fits) {
        Some(old) => old.kind,
        None if is_all_lair(place, world) => PlaceKind::Lair,
        None if is_mild && is_called(&CASTLES) => PlaceKind::Castle,
        None if is_mild && is_called(&["lair", "den"]) => PlaceKind::Lair,
        None if is_mild && is_called(&TOWNS) || place.difficulty == 0 => PlaceKind::Town,
        None => PlaceKind::Wild,
    }
}

/// Whether a boss has every tile of it.
fn is_all_lair(place: &Place, world: &World) -> bool {
    let is_here = |name: &&String| **name == place.name;
    let tiles = world.map.iter().flatten().flatten().filter(is_here).count();
    let homes = world.bosses.iter().filter_map(|boss| Some(&world.place_at(boss.at)?.name));
    tiles > 0 && homes.filter(is_here).count() == tiles
}
