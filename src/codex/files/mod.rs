//! The Codex as a CSV or JSON file, out and in.

mod cells;
mod export;
mod formula;
mod json;
mod plan;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use export::{BYTE_ORDER_MARK, Format, export};
pub use json::without_comments;
pub use plan::Plan;
pub use sheet::{Problems, Sheet};
pub use text::{encoding_of, without_fence};

pub const MAX_FILE_MB: usize = 5;
pub const MAX_FILE_BYTES: usize = MAX_FILE_MB * 1024 * 1024;

/// Tells the format from the bytes, since a file's name may say anything.
pub fn read(bytes: &[u8]) -> Result<Sheet, Problems> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("The file is too large: the limit is {MAX_FILE_MB} MB.").into());
    }
    let (text, note) = text::decode(bytes)?;
    let text = text::without_fence(&text);
    let uncommented = json::without_comments(text);
    let mut sheet = if uncommented.trim_start().starts_with(['[', '{']) {
        // A title row can start with a bracket too.
        json::read(&uncommented).or_else(|problems| table::read(text).map_err(|_| problems))?
    } else {
        table::read(text)?
    };
    if sheet.rows.is_empty() && sheet.problems.is_empty() {
        return Err("The file has no entries in it.".to_owned().into());
    }
    sheet.notes.extend(note.map(String::from));
    Ok(sheet)
}
