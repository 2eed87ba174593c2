//! Writes the Codex out, with every field named as in the JSON API.

use serde::Deserialize;

use super::formula;
use crate::codex::editing::Field;
use crate::rules::codex::Codex;

/// Without it, Excel reads a CSV file in the computer's old local encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Csv,
    Json,
}

pub fn export(codex: &Codex, format: Format) -> anyhow::Result<String> {
    match format {
        Format::Csv => csv(codex),
        Format::Json => json(codex),
    }
}

fn csv(codex: &Codex) -> anyhow::Result<String> {
    let mut file = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(vec![]);
    file.write_record(Field::ALL.map(Field::name))?;
    for entry in codex.entries() {
        file.write_record(Field::ALL.map(|field| formula::escape(&field.of(entry))))?;
    }
    Ok(String::from_utf8(file.into_inner()?)?)
}

/// One entry a line. What an entry lacks is written as null, so that importing it clears that.
fn json(codex: &Codex) -> anyhow::Result<String> {
    let mut lines = Vec::new();
    for entry in codex.entries() {
        let values = serde_json::to_value(entry)?;
        let pairs =
            Field::ALL.map(|field| format!("\"{}\": {}", field.name(), values[field.name()]));
        lines.push(format!("  {{{}}}", pairs.join(", ")));
    }
    Ok(format!("[\n{}\n]\n", lines.join(",\n")))
}
