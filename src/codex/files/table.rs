//! Reads a table as spreadsheets save it, finding its separator and its row of headings.

use std::cmp::Reverse;

use super::cells::Rows;
use super::formula;
use super::sheet::{Problems, Row, Sheet};
use crate::codex::editing::{Draft, Field, Grouping};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How far down and across the headings are looked for.
const SEARCHED: usize = 100;

struct Headings {
    separator: char,
    number: usize,
    columns: Vec<(String, Option<Field>)>,
}

pub fn read(text: &str) -> Result<Sheet, Problems> {
    let (declared, text) = declared_separator(text);
    let headings = Headings::find(text, declared).ok_or_else(|| {
        "No row of headings was found. One needs slug or name, and at least one more of kind, tier, \
         premium, hp, attack, defence, speed and the other columns of an export."
            .to_owned()
    })?;
    let mut sheet = Sheet::new(["Row", "column"]);
    // Read as a row, the headings show up any column that is there twice.
    let titles: Vec<_> = headings.columns.iter().map(|(title, _)| title.clone()).collect();
    if let Err(message) = headings.read_row(headings.number, &titles, &mut sheet) {
        return Err(format!("{}: {message}", sheet.place(headings.number)).into());
    }
    for (number, cells) in Rows::new(text, headings.separator).skip(headings.number) {
        let row = match cells {
            Ok(cells) if headings.is_filler(&cells) => continue,
            Ok(cells) => headings.read_row(number, &cells, &mut sheet),
            Err(message) => Err(message.to_owned()),
        };
        match row {
            Ok(row) => sheet.rows.push(row),
            Err(message) => sheet.refuse_row(number, &message),
        }
        sheet.check_room()?;
    }
    Ok(sheet)
}

/// Excel obeys a first line such as `sep=;`, and does not count it as a row.
fn declared_separator(text: &str) -> (Option<char>, &str) {
    let declared = text.split_once('\n').and_then(|(line, rest)| {
        let (key, value) = line.trim_start_matches('"').split_once('=')?;
        let separator = value.chars().next().filter(|_| key.eq_ignore_ascii_case("sep"))?;
        Some((Some(separator), rest))
    });
    declared.unwrap_or((None, text))
}

impl Headings {
    /// The first of the rows that name the most fields, under any separator.
    fn find(text: &str, declared: Option<char>) -> Option<Self> {
        let candidates = declared.into_iter().chain(SEPARATORS).flat_map(|separator| {
            Rows::new(text, separator).take(SEARCHED).filter_map(move |(number, cells)| {
                let columns = cells.ok()?.into_iter().enumerate().map(|(index, title)| {
                    let field = (index < SEARCHED).then(|| Sheet::field_headed(&title)).flatten();
                    (title, field)
                });
                Some(Self { separator, number, columns: columns.collect() })
            })
        });
        candidates
            .filter(|it| it.fields().any(|field| matches!(field, Field::Slug | Field::Name)))
            .filter(|it| it.fields().count() > 1)
            .min_by_key(|it| Reverse(it.fields().count()))
    }

    fn fields(&self) -> impl Iterator<Item = Field> {
        self.columns.iter().filter_map(|(_, field)| *field)
    }

    /// A blank row, a comment, or the headings over again.
    fn is_filler(&self, cells: &[String]) -> bool {
        let mut filled = cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { return true };
        let is_comment = first.starts_with('#') && filled.next().is_none();
        let mut pairs = self.columns.iter().zip(cells);
        is_comment
            || (cells.len() >= self.fields().count()
                && pairs.all(|((title, _), cell)| title.trim().eq_ignore_ascii_case(cell.trim())))
    }

    fn read_row(&self, number: usize, cells: &[String], sheet: &mut Sheet) -> Result<Row, String> {
        if cells.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "It has {} cells under {} headings. Put quotation marks round any text that holds {:?}.",
                cells.len(),
                self.columns.len(),
                self.separator
            ));
        }
        let mut row = Row::new(number, Draft::new(self.grouping()));
        for ((title, field), cell) in self.columns.iter().zip(cells) {
            match field {
                Some(field) => row.fill(*field, title, &formula::unescape(cell.trim()))?,
                None if cell.trim().is_empty() => {}
                None if title.trim().is_empty() => sheet.ignore("(no heading)"),
                None => sheet.ignore(title),
            }
        }
        Ok(row)
    }

    /// Spreadsheets use semicolons where the comma is the decimal mark.
    fn grouping(&self) -> Grouping {
        match self.separator {
            ',' => Grouping::Comma,
            ';' => Grouping::Point,
            _ => Grouping::Unknown,
        }
    }
}
