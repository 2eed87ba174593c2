//! The timers, and the numbers in the formulas.

use crate::admin::realm::form::Form;
use crate::admin::realm::input::{Group, Input, span};
use crate::rules::realm::words::number;
use crate::rules::realm::world::{NumberField, Numbers, Section};

pub fn groups(numbers: &Numbers) -> Vec<Group> {
    let input = |field: &NumberField| {
        let hint = format!("Usually {}. From {}.", number(field.default), span(&field.range));
        Input::number(field.key, field.label, (field.get)(numbers), field.range.clone()).hint(hint)
    };
    let groups = Numbers::FIELDS.chunk_by(|one, next| one.group == next.group);
    groups.map(|fields| Group::new(fields[0].group, fields.iter().map(input).collect())).collect()
}

pub fn apply(form: &mut Form, numbers: &mut Numbers) {
    for (row, field) in Numbers::FIELDS.iter().enumerate() {
        form.holds(Section::Numbers, Some(row), "");
        (field.set)(numbers, form.number(field.key));
    }
}
