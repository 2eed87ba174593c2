//! Counts of what happened in many runs. Merging them in any order gives the same result.

use std::collections::BTreeMap;

use crate::rules::gauntlet::{Action, Event, RunEvent};

/// How often each value came up.
#[derive(Default)]
pub struct Histogram(pub BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, value: u32) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        for (&value, count) in &other.0 {
            *self.0.entry(value).or_default() += count;
        }
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count_from(&self, least: u32) -> u64 {
        self.0.range(least..).map(|(_, count)| count).sum()
    }

    /// The lower of two middle values, and 0 of none.
    pub fn median(&self) -> u32 {
        let (half, mut passed) = (self.count().div_ceil(2), 0);
        let middle = self.0.iter().find(|&(_, count)| {
            passed += count;
            passed >= half
        });
        middle.map_or(0, |(&value, _)| value)
    }

    pub fn max(&self) -> u32 {
        self.0.last_key_value().map_or(0, |(&value, _)| value)
    }
}

#[derive(Default)]
pub struct Tally {
    pub wins_by_hero: BTreeMap<String, Histogram>,
    pub final_levels: Histogram,
    /// By the hero's level as the fight began.
    pub turns_by_level: BTreeMap<u32, Histogram>,
    pub actions: BTreeMap<Action, u64>,
    pub first_fight_deaths: u64,
    pub unfinished: u64,
}

impl Tally {
    /// `level` carries the hero's level from one step of a run to the next.
    pub fn watch(&mut self, action: Option<&Action>, events: &[Event], level: &mut u32) {
        if let Some(&action) = action {
            *self.actions.entry(action).or_default() += 1;
        }
        for event in events {
            match *event {
                Event::Run(RunEvent::Won { turns, .. })
                | Event::Run(RunEvent::Died { turns, .. }) => {
                    self.turns_by_level.entry(*level).or_default().add(turns);
                }
                Event::Run(RunEvent::LevelledUp { level: reached, .. }) => *level = reached,
                _ => {}
            }
            self.first_fight_deaths +=
                u64::from(matches!(event, Event::Run(RunEvent::Died { fight: 1, .. })));
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (hero, wins) in other.wins_by_hero {
            self.wins_by_hero.entry(hero).or_default().merge(&wins);
        }
        for (level, turns) in other.turns_by_level {
            self.turns_by_level.entry(level).or_default().merge(&turns);
        }
        for (action, count) in other.actions {
            *self.actions.entry(action).or_default() += count;
        }
        self.final_levels.merge(&other.final_levels);
        self.first_fight_deaths += other.first_fight_deaths;
        self.unfinished += other.unfinished;
        self
    }
}
