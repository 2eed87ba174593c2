//! The rows of a CSV file, numbered as a spreadsheet numbers them.

use std::io::Cursor;

use csv::{Reader, ReaderBuilder, StringRecord};

/// As many as Excel has.
const MAX_COLUMNS: usize = 16_384;
const SPACES: [char; 2] = [' ', '\u{a0}'];
const BAD_QUOTES: &str = "A quotation mark is not closed where its cell ends. Put them round the \
    whole cell, and write one that is inside it twice.";

pub struct Rows {
    reader: Reader<Cursor<String>>,
    number: usize,
}

impl Rows {
    /// `text` ends its lines with `\n`.
    pub fn new(text: &str, separator: u8) -> Self {
        let text = Cursor::new(without_padding(text, separator.into()));
        let mut reader = ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true);
        Self { reader: reader.from_reader(text), number: 0 }
    }
}

impl Iterator for Rows {
    type Item = (usize, Result<Vec<String>, &'static str>);

    fn next(&mut self) -> Option<Self::Item> {
        let (start, mut record) = (self.reader.position().byte() as usize, StringRecord::new());
        if !self.reader.read_record(&mut record).expect("text split at ASCII is still text") {
            return None;
        }
        let read = &self.reader.get_ref().get_ref()[start..self.reader.position().byte() as usize];
        // The reader passes over blank lines, which a spreadsheet counts.
        let source = read.trim_start_matches('\n');
        self.number += 1 + read.len() - source.len();
        let cells = if record.len() > MAX_COLUMNS {
            Err("It has more columns than a spreadsheet can.")
        } else if is_well_quoted(source, &record) {
            Ok(record.iter().map(cell_text).collect())
        } else {
            Err(BAD_QUOTES)
        };
        Some((self.number, cells))
    }
}

/// An empty quoted cell after a space is the one that [`without_padding`] cannot mend.
fn cell_text(cell: &str) -> String {
    if cell.starts_with(SPACES) && cell.trim() == "\"\"" { String::new() } else { cell.to_owned() }
}

/// In `a, "b"` the reader would take the quotation marks for text. Inside a quoted cell a lone
/// mark can only be the closing one, so this drops no space but those at a cell's edge.
fn without_padding(text: &str, separator: char) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('"') {
        let unpadded = before.trim_end_matches(SPACES);
        let is_first = kept.is_empty() && unpadded.is_empty();
        let is_padding =
            (is_first || unpadded.ends_with([separator, '\n'])) && !after.starts_with('"');
        kept.extend([if is_padding { unpadded } else { before }, "\""]);
        rest = after;
    }
    kept + rest
}

/// The reader never fails: an unclosed quotation mark would swallow the rows after it unseen. So
/// each cell, written out again, must be what the file has.
fn is_well_quoted(source: &str, record: &StringRecord) -> bool {
    let rest = record.iter().try_fold(source, |rest, cell| {
        let rest = if rest.starts_with('"') {
            let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
            let (text, padding) = cell.split_at(cell.trim_end_matches(SPACES).len());
            rest.strip_prefix(&quoted(cell))
                .or_else(|| rest.strip_prefix(&(quoted(text) + padding)))?
        } else if cell.trim_start_matches(SPACES).starts_with('"') && cell.trim() != "\"\"" {
            return None;
        } else {
            rest.strip_prefix(cell)?
        };
        rest.get(1..).or(Some(""))
    });
    rest.is_some()
}
