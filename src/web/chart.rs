//! A column chart, drawn on the server, with its figures in a table for those who cannot see it.

use askama::Template;

pub struct Column {
    pub label: String,
    pub value: u64,
    /// More about it, or nothing.
    pub note: String,
    /// `gold`, `blood` or nothing.
    pub tone: &'static str,
}

#[derive(Template)]
#[template(path = "web/chart.html")]
pub struct Chart {
    title: String,
    columns: Vec<Column>,
    top: u64,
    unit: &'static str,
}

impl Chart {
    pub fn new(title: impl Into<String>, columns: Vec<Column>) -> Self {
        let top = columns.iter().map(|column| column.value).max().unwrap_or(0).max(1);
        Self { title: title.into(), columns, top, unit: "" }
    }

    pub fn out_of(self, top: u64, unit: &'static str) -> Self {
        Self { top, unit, ..self }
    }

    /// Out of 100. Even nothing gets a sliver, so that its column is seen to be there.
    fn height(&self, column: &Column) -> u64 {
        (column.value * 100 / self.top).clamp(2, 100)
    }
}
