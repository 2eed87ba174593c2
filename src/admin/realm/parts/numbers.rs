//! The timers, and the numbers in the formulas.

use crate::admin::realm::form::Form;
use crate::admin::realm::input::{Group, Input, span};
use crate::rules::realm::words::number;
use crate::rules::realm::world::{Knob, Numbers, Section};

pub fn groups(numbers: &Numbers) -> Vec<Group> {
    let input = |knob: &Knob| {
        let hint = format!("Usually {}. From {}.", number(knob.default), span(&knob.range));
        Input::number(knob.key, knob.label, (knob.get)(numbers), knob.range.clone()).hint(hint)
    };
    let groups = Numbers::KNOBS.chunk_by(|one, next| one.group == next.group);
    groups.map(|knobs| Group::new(knobs[0].group, knobs.iter().map(input).collect())).collect()
}

pub fn apply(form: &mut Form, numbers: &mut Numbers) {
    for (row, knob) in Numbers::KNOBS.iter().enumerate() {
        form.holds(Section::Numbers, Some(row), "");
        (knob.set)(numbers, form.number(knob.key));
    }
}
