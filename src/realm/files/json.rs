//! JSON as Windows editors save it, and its values as people type them.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::codex::editing::{Grouping, quote};
use crate::codex::files::{decode, strict_json, without_fence};
use crate::realm::editing::values::{tidy, whole};
use crate::rules::realm::words::{self, same_name};

pub const MAX_FILE_MB: usize = 5;
pub const MAX_FILE_BYTES: usize = MAX_FILE_MB * 1024 * 1024;
/// Far above any name, and low enough that matching names stays quick.
pub const MAX_TEXT: usize = 200;

pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("The file is too large: the limit is {MAX_FILE_MB} MB."));
    }
    let text = decode(bytes, "UTF-8")?.replace('\u{a0}', " ");
    let json = serde_json::from_slice(&strict_json(without_fence(&text))).map_err(|error| {
        let cause = error.to_string().replace("recursion limit exceeded", "nested too deeply");
        format!("That is not valid JSON: {cause}.")
    })?;
    match text_with_control(&json) {
        Some(text) => Err(format!("{} has a control character in it.", quote(text))),
        None => Ok(json),
    }
}

/// Cleaning one out would leave the rest of its escape sequence in a name.
fn text_with_control(json: &Value) -> Option<&str> {
    match json {
        Value::String(text) => {
            text.contains(|c: char| c.is_control() && !c.is_whitespace()).then_some(text)
        }
        Value::Array(items) => items.iter().find_map(text_with_control),
        Value::Object(fields) => fields.values().find_map(text_with_control),
        _ => None,
    }
}

/// An object's field, in any letter case.
pub fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let found = object.as_object()?.iter().find(|(key, _)| same_name(key, name));
    found.map(|(_, value)| value).filter(|value| !is_blank(value))
}

pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

pub fn text(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) if text.chars().nth(MAX_TEXT).is_some() => {
            Err(format!("{} is too long.", quote(text)))
        }
        Value::String(text) => Ok(tidy(text)),
        other => Err(format!("{} is not a name in quotes.", shown(other))),
    }
}

pub fn number(value: &Value, range: RangeInclusive<i64>) -> Result<i64, String> {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => whole(&tidy(text), &range, Grouping::Unknown),
        (_, Some(number)) if number.fract() == 0.0 && range.contains(&(number as i64)) => {
            Ok(number as i64)
        }
        _ => {
            let (least, most) = (range.start(), words::number(range.end()));
            Err(format!("{} is not a whole number from {least} to {most}.", shown(value)))
        }
    }
}

pub fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| quote(&value.to_string()), quote)
}
