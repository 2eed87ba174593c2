//! The four stats as pages show them.

use crate::rules::codex::{Entry, Stats};

pub struct Stat {
    pub label: &'static str,
    pub icon: &'static str,
    pub value: u64,
}

pub struct Bar {
    pub stat: Stat,
    pub percent: u64,
}

pub fn list(stats: &Stats) -> [Stat; 4] {
    [
        ("HP", "hearts", stats.hp),
        ("Attack", "crossed-swords", stats.attack),
        ("Defence", "shield", stats.defence),
        ("Speed", "wingfoot", stats.speed),
    ]
    .map(|(label, icon, value)| Stat { label, icon, value })
}

/// Each stat against the best of its kind `among` some entries.
pub fn bars<'a>(stats: &Stats, among: impl Iterator<Item = &'a Entry> + Clone) -> [Bar; 4] {
    let mut column = 0;
    list(stats).map(|stat| {
        let best = among.clone().map(|entry| list(&entry.stats)[column].value).max().unwrap_or(0);
        column += 1;
        Bar { percent: stat.value * 100 / best.max(stat.value).max(1), stat }
    })
}
