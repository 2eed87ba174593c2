//! Pages of players, and of one player's runs.

use std::num::NonZeroU32;

use serde::Deserialize;

const PER_PAGE: usize = 25;

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Paging {
    page: Option<NonZeroU32>,
}

pub struct Pager {
    pub number: u32,
    pub has_more: bool,
}

impl Paging {
    /// One more than is shown, to learn whether another page follows.
    pub const LIMIT: i64 = PER_PAGE as i64 + 1;

    fn number(self) -> u32 {
        self.page.map_or(1, NonZeroU32::get)
    }

    pub fn offset(self) -> i64 {
        i64::from(self.number() - 1) * PER_PAGE as i64
    }

    pub fn trim<T>(self, rows: &mut Vec<T>) -> Pager {
        let has_more = rows.len() > PER_PAGE;
        rows.truncate(PER_PAGE);
        Pager { number: self.number(), has_more }
    }
}
