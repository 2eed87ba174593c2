//! Splits CSV into rows, numbered as a spreadsheet numbers them.
//!
//! The `csv` crate would drop blank rows from the count, take a quote after a space for text, and
//! let an unclosed quote swallow the rest of the file without a word.

/// As many as Excel has.
const MAX_COLUMNS: usize = 16_384;

pub struct Rows<'a> {
    rest: &'a str,
    separator: char,
    number: usize,
}

impl<'a> Rows<'a> {
    /// `text` ends its lines with `\n`.
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, number: 0 }
    }

    fn row(&mut self) -> Result<Vec<String>, &'static str> {
        let mut cells = Vec::new();
        while cells.len() < MAX_COLUMNS {
            cells.push(self.cell()?);
            match self.rest.strip_prefix(self.separator) {
                Some(rest) => self.rest = rest,
                None => {
                    self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
                    return Ok(cells);
                }
            }
        }
        Err("It has more columns than a spreadsheet can.")
    }

    fn cell(&mut self) -> Result<String, &'static str> {
        let start = self.rest.trim_start_matches([' ', '\u{a0}']);
        let Some(mut inside) = start.strip_prefix('"') else { return Ok(self.bare().to_owned()) };
        let mut cell = String::new();
        loop {
            let (text, after) = inside.split_once('"').ok_or(UNCLOSED)?;
            cell.push_str(text);
            let Some(more) = after.strip_prefix('"') else {
                self.rest = after;
                break;
            };
            cell.push('"');
            inside = more;
        }
        match self.bare() {
            tail if tail.trim().is_empty() => Ok(cell),
            _ if cell.contains(['\n', self.separator]) => Err(UNCLOSED),
            // Typed by hand, such as: "Lucky" Jack
            tail => Ok(format!("\"{cell}\"{tail}")),
        }
    }

    fn bare(&mut self) -> &'a str {
        let end = self.rest.find([self.separator, '\n']).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest;
        text
    }

    fn skip_line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
    }
}

const UNCLOSED: &str =
    "A quotation mark is not closed where its cell ends. Inside a cell, write it twice.";

impl Iterator for Rows<'_> {
    type Item = (usize, Result<Vec<String>, &'static str>);

    fn next(&mut self) -> Option<Self::Item> {
        let start = Some(self.rest).filter(|rest| !rest.is_empty())?;
        self.number += 1;
        let row = self.row();
        if row.is_err() {
            self.rest = start;
            self.skip_line();
        }
        Some((self.number, row))
    }
}
