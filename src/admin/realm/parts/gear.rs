//! A shelf of weapons or armours, all on one form.

use crate::admin::realm::form::Form;
use crate::admin::realm::input::{Group, Input};
use crate::rules::realm::words::key;
use crate::rules::realm::world::limits::{PRICE, STAT};
use crate::rules::realm::world::{Gear, Section};

/// No key has a hyphen.
const NEW: &str = "new-one.";

/// By name, as someone else may add or remove rows while the form is open.
fn prefix(gear: &Gear) -> String {
    format!("{}.", key(&gear.name))
}

pub fn groups(shelf: &[Gear]) -> Vec<Group> {
    let inputs = |prefix: &str, [name, price, level]: [&str; 3]| {
        vec![
            Input::text(format!("{prefix}name"), "Name", name),
            Input::number(format!("{prefix}price"), "Price", price, PRICE),
            Input::number(format!("{prefix}level"), "Level", level, STAT),
        ]
    };
    let rows = shelf.iter().map(|gear| {
        let prefix = prefix(gear);
        let mut inputs =
            inputs(&prefix, [&gear.name, &gear.price.to_string(), &gear.level.to_string()]);
        inputs.push(Input::tick(format!("{prefix}remove"), "Remove", false));
        Group::new(&gear.name, inputs)
    });
    rows.chain([Group::new("Add one", inputs(NEW, [""; 3]))]).collect()
}

pub fn apply(form: &mut Form, section: Section, shelf: &mut Vec<Gear>) {
    let mut prefixes: Vec<_> = shelf.iter().map(prefix).filter(|it| !form.removes(it)).collect();
    let is_adding =
        ["name", "price", "level"].iter().any(|it| form.edited(&format!("{NEW}{it}")).is_some());
    prefixes.extend(is_adding.then(|| NEW.to_owned()));
    let rows = prefixes.iter().enumerate().map(|(row, prefix)| {
        form.holds(section, Some(row), prefix);
        Gear {
            name: form.text(&format!("{prefix}name")),
            price: form.number(&format!("{prefix}price")),
            level: form.number(&format!("{prefix}level")),
        }
    });
    *shelf = rows.collect();
}
