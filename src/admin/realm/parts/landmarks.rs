//! What stands on one tile: a portal, a boss or the start.

use super::row::{Listed, put};
use crate::admin::realm::form::Form;
use crate::admin::realm::input::{Group, Input};
use crate::admin::realm::map_preview::{BOSS, PORTAL};
use crate::realm::editing::changes::at;
use crate::rules::realm::World;
use crate::rules::realm::words::count;
use crate::rules::realm::world::limits::{HEALS, HITS, STAT};
use crate::rules::realm::world::{Boss, Portal, Section, Tile};

fn location(tile: Tile, world: &World) -> String {
    format!("{}, {}", world.place_at(tile).map_or("", |place| &place.name), at(tile))
}

pub fn listed_portal(portal: &Portal, world: &World) -> Listed {
    Listed {
        name: portal.name.clone(),
        detail: location(portal.at, world),
        picture: PORTAL.picture(),
    }
}

pub fn listed_boss(boss: &Boss, world: &World) -> Listed {
    let Boss { attack, defence, .. } = boss;
    let (place, hits) = (location(boss.at, world), count(boss.hits, "hit"));
    let detail = format!("{place} · attack {attack}, defence {defence}, {hits}");
    Listed { name: boss.name.clone(), detail, picture: BOSS.picture() }
}

pub fn portal_groups(world: &World, row: Option<usize>) -> Vec<Group> {
    let portal = row.map(|row| &world.portals[row]);
    let mut inputs = vec![
        Input::text("name", "Name", portal.map_or("", |portal| &portal.name)),
        Input::tile("Its tile", portal.map(|portal| portal.at)),
    ];
    inputs.extend(row.map(|_| Input::tick("remove", "Remove this portal", false)));
    vec![Group::new("", inputs)]
}

pub fn apply_portal(form: &mut Form, world: &mut World, row: Option<usize>) {
    if let Some(row) = row.filter(|_| form.removes("")) {
        world.portals.remove(row);
        return;
    }
    let portal = Portal { name: form.text("name"), at: form.tile().unwrap_or(world.start) };
    form.holds(Section::Portals, Some(put(&mut world.portals, row, portal)), "");
}

pub fn boss_groups(world: &World, row: Option<usize>) -> Vec<Group> {
    let boss = row.map(|row| &world.bosses[row]);
    let [attack, defence, hits, heals] =
        boss.map_or([25, 25, 25, 3], |it| [it.attack, it.defence, it.hits, it.heals]);
    let mut inputs = vec![
        Input::text("name", "Name", boss.map_or("", |boss| &boss.name)),
        Input::number("attack", "Attack", attack, STAT),
        Input::number("defence", "Defence", defence, STAT),
        Input::number("hits", "Hits", hits, HITS).hint("How many it takes to fell."),
        Input::number("heals", "Heals", heals, HEALS).hint("Hits won back with each kill."),
        Input::tile("Its tile", boss.map(|boss| boss.at)),
    ];
    inputs.extend(row.map(|_| Input::tick("remove", "Remove this boss", false)));
    vec![Group::new("", inputs)]
}

pub fn apply_boss(form: &mut Form, world: &mut World, row: Option<usize>) {
    if let Some(row) = row.filter(|_| form.removes("")) {
        world.bosses.remove(row);
        return;
    }
    let [attack, defence, hits, heals] =
        ["attack", "defence", "hits", "heals"].map(|it| form.number(it));
    let (name, at) = (form.text("name"), form.tile().unwrap_or(world.start));
    let boss = Boss { name, attack, defence, hits, heals, at };
    form.holds(Section::Bosses, Some(put(&mut world.bosses, row, boss)), "");
}

pub fn start_groups(world: &World) -> Vec<Group> {
    vec![Group::new("", vec![Input::tile("Heroes start at", Some(world.start))])]
}

pub fn apply_start(form: &mut Form, world: &mut World) {
    world.start = form.tile().unwrap_or(world.start);
    form.holds(Section::Start, None, "");
}
