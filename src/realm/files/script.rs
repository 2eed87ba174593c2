//! The five files of the Streamlabs chat script. Each replaces its part of the world.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::file::{File, Role};
use super::json::{self, is_blank};
use super::report::Report;
use super::rows::{AND_SO_ON, Row, Table};
use super::{fitting, kinds};
use crate::codex::editing::{is_misspelling, quote};
use crate::realm::editing::appearance;
use crate::rules::realm::World;
use crate::rules::realm::words::{key, same_name};
use crate::rules::realm::world::limits::{HEALS, HITS, PRICE, REWARD, STAT};
use crate::rules::realm::world::{
    Boss, Gear, MAX_MAP_SIDE, Place, PlaceKind, Portal, Section, Tile,
};

const COORDINATE: RangeInclusive<i64> = 0..=MAX_MAP_SIDE as i64 - 1;
const GEAR: &[&str] = &["name", "price", "level"];
const PLACE: &[&str] = &["name", "difficulty", "reward", "killer", AND_SO_ON];
const BOSS: &[&str] = &["name", "attack", "defence", "max_hp", "hp", "x", "y", "hp_regen"];
const PORTAL: &[&str] = &["name", "x", "y"];

pub fn read(files: &[File], present: &World, report: &mut Report) -> World {
    let mut world = present.clone();
    let mut has_portals = false;
    for File { name, role, json } in files {
        let (section, columns) = match role {
            Role::Weapons => (Section::Weapons, GEAR),
            Role::Armours => (Section::Armours, GEAR),
            Role::Locations => (Section::Places, PLACE),
            Role::Bosses => (Section::Bosses, BOSS),
            Role::Map | Role::Export => (Section::Map, PORTAL),
        };
        let json = match json {
            Ok(json) => json,
            Err(fault) => {
                report.refuse(name, fault);
                report.give_up_on((section, None));
                continue;
            }
        };
        let table = Table { section, position: name, columns };
        match section {
            Section::Weapons => {
                world.weapons = table.read(json, report, |row| gear(row, &present.weapons))
            }
            Section::Armours => {
                world.armours = table.read(json, report, |row| gear(row, &present.armours))
            }
            Section::Places => world.places = table.read(json, report, |row| place(row, present)),
            Section::Bosses => world.bosses = table.read(json, report, |row| boss(row, present)),
            _ => {
                map(name, json, &mut world, report);
                has_portals = portals(name, json, &mut world, report);
            }
        }
    }
    let has = |role| files.iter().any(|file| file.role == role);
    match (has(Role::Locations), has(Role::Map)) {
        (true, false) => fitting::keep_mapped_places(&mut world, present),
        (false, true) => fitting::drop_unmapped_places(&mut world, report),
        _ => {}
    }
    fitting::respell_map(&mut world);
    if !has_portals {
        fitting::drop_stranded_portals(&mut world, present, report);
    }
    if !has(Role::Bosses) {
        fitting::rehouse_bosses(&mut world, present, report);
    }
    kinds::decide(&mut world, present, report);
    world
}

fn gear(row: &mut Row, shelf: &[Gear]) -> Gear {
    let name = row.name(shelf.iter().map(|gear| &gear.name));
    let old = shelf.iter().find(|gear| gear.name == name);
    Gear {
        price: row.number(1, PRICE, old.map(|old| old.price)),
        level: row.number(2, STAT, old.map(|old| old.level)),
        name,
    }
}

/// Its kind is decided once the map is known.
fn place(row: &mut Row, present: &World) -> Place {
    let name = row.name(present.places.iter().map(|place| &place.name));
    let old = present.place_named(&name);
    let difficulty = row.number(1, STAT, old.map(|old| old.difficulty));
    let reward = row.number(2, REWARD, Some(old.map_or(difficulty + 1, |old| old.reward)));
    let mut place = old.cloned().unwrap_or_else(|| appearance::new_place(name, PlaceKind::Wild));
    let monsters = row.names(3);
    if !monsters.is_empty() {
        place.monsters = monsters;
    }
    Place { difficulty, reward, ..place }
}

/// `hp` is how a fight stood, and no part of the world.
fn boss(row: &mut Row, present: &World) -> Boss {
    let name = row.name(present.bosses.iter().map(|boss| &boss.name));
    let old = present.boss_named(&name);
    let attack = row.number(1, STAT, old.map(|old| old.attack));
    let defence = row.number(2, STAT, old.map(|old| old.defence));
    let hits = row.number(3, HITS, old.map(|old| old.hits));
    row.number(4, 0..=*HITS.end(), Some(hits));
    let at = tile(row, 5);
    let heals = row.number(7, HEALS, Some(old.map_or(0, |old| old.heals)));
    Boss { name, attack, defence, hits, heals, at }
}

fn tile(row: &mut Row, column: usize) -> Tile {
    let [x, y] = [column, column + 1].map(|column| row.number(column, COORDINATE, None) as i32);
    Tile { x, y }
}

fn map(file: &str, json: &Value, world: &mut World, report: &mut Report) {
    report.trace((Section::Map, None), format!("{file}, map"));
    match json::field(json, "map").and_then(Value::as_array) {
        Some(rows) => world.map = cells(file, rows, report),
        None => {
            report.refuse(
                file,
                "It needs a “map”: a list of rows, with a place's name or null in each cell.",
            );
            report.give_up_on((Section::Map, None));
        }
    }
    let position = format!("{file}, starting_coordinates");
    match start(json::field(json, "starting_coordinates")) {
        Ok(start) => world.start = start,
        Err(fault) => {
            report.refuse(&position, &fault);
            report.give_up_on((Section::Start, None));
        }
    }
    report.trace((Section::Start, None), position);
}

fn start(json: Option<&Value>) -> Result<Tile, String> {
    let Some([x, y]) = json.and_then(Value::as_array).map(Vec::as_slice) else {
        return Err("It must be [x, y], counted from 0.".into());
    };
    Ok(Tile { x: json::number(x, COORDINATE)? as i32, y: json::number(y, COORDINATE)? as i32 })
}

/// It reads one row and one column past the limit, which is enough for the rules to refuse them.
fn cells(file: &str, rows: &[Value], report: &mut Report) -> Vec<Vec<Option<String>>> {
    let mut map = Vec::new();
    for (y, row) in rows.iter().enumerate().take(MAX_MAP_SIDE + 1) {
        if !row.is_array() && !is_blank(row) {
            let fault = format!("{} is not a list of cells.", json::shown(row));
            report.refuse(&format!("{file}, map, y {y}"), &fault);
        }
        let cells = row.as_array().into_iter().flatten().take(MAX_MAP_SIDE + 1).enumerate();
        let name = |(x, cell): (usize, &Value)| {
            let name =
                (!is_blank(cell) && *cell != 0 && *cell != false).then(|| json::text(cell))?;
            name.inspect_err(|fault| report.refuse(&format!("{file}, map, x {x}, y {y}"), fault))
                .ok()
        };
        map.push(cells.map(name).collect());
    }
    map
}

/// False if the file does not speak of them.
fn portals(file: &str, json: &Value, world: &mut World, report: &mut Report) -> bool {
    const KEYS: [&str; 3] = ["starting_coordinates", "map", "teleportation_locations"];
    let given = || json.as_object().into_iter().flat_map(|object| object.keys());
    let missing = KEYS.into_iter().filter(|known| !given().any(|typed| same_name(known, typed)));
    let missing: Vec<_> = missing.collect();
    for typed in given().filter(|typed| !KEYS.iter().any(|known| same_name(known, typed))) {
        let fault = format!("{} means nothing here", quote(typed));
        match missing.iter().find(|known| is_misspelling(&key(typed), &key(known))) {
            Some(meant) => report.refuse(file, &format!("{fault}. Did you mean {meant}?")),
            None => report.notes.push(format!("{file}: {fault}, so it was skipped.")),
        }
    }
    let Some(rows) = json::field(json, KEYS[2]) else { return false };
    let position = format!("{file}, {}", KEYS[2]);
    let table = Table { section: Section::Portals, position: &position, columns: PORTAL };
    world.portals = table.read(rows, report, |row| Portal {
        name: row.name(world.portals.iter().map(|portal| &portal.name)),
        at: tile(row, 1),
    });
    true
}
