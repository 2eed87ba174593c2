//! What the sections whose rows have a page each share.

/// A row with a page of its own.
pub struct Listed {
    pub name: String,
    pub detail: String,
    pub picture: String,
}

/// Puts a row in its place, or a new one at the end, and says where.
pub fn put<T>(list: &mut Vec<T>, row: Option<usize>, item: T) -> usize {
    match row {
        Some(row) => list[row] = item,
        None => list.push(item),
    }
    row.unwrap_or(list.len() - 1)
}
