//! One action as it unfolds: its dice, its journal, and how it leaves the journey.

use super::Trail;
use super::event::{Ending, Event, Fact, Snapshot, Tone};
use super::party::{Good, Grave};
use super::river::Water;
use super::route::{self, Landmark, Stop};
use super::trade::Post;
use super::tuning::{LENGTH, WINTER};
use crate::rules::dice::{Dice, Seed};

/// Each has fresh dice every day, and is used once a day at most.
#[derive(Clone, Copy)]
pub enum Stream {
    Names = 0,
    Event = 1,
    Work = 2,
    Answer = 3,
    Checkpoint = 4,
    Crossing = 5,
}

pub struct Step<'a> {
    pub trail: &'a mut Trail,
    pub events: Vec<Event>,
    seed: &'a Seed,
    /// How things stood when they were last settled.
    settled: Snapshot,
}

impl<'a> Step<'a> {
    pub fn new(trail: &'a mut Trail, seed: &'a Seed) -> Self {
        Self { settled: trail.snapshot(), trail, events: Vec::new(), seed }
    }

    pub fn dice(&self, stream: Stream) -> Dice {
        self.seed.dice(stream as u64, self.trail.day)
    }

    /// An event that is not worth the ink.
    pub fn note(&mut self, fact: Fact) {
        let after = self.trail.snapshot();
        self.events.push(Event { fact, kind: Tone::Plain, after, entry: None });
    }

    pub fn write(&mut self, fact: Fact, kind: Tone, entry: impl Into<String>) {
        let after = self.trail.snapshot();
        self.events.push(Event { fact, kind, after, entry: Some(entry.into()) });
    }

    pub fn cure(&mut self, who: usize) {
        self.trail.stores.take(Good::Medicine, 1);
        self.trail.party[who].sick = false;
        let entry =
            format!("{} takes the medicine, makes a face, and is well.", self.trail.called(who));
        self.write(Fact::Cured { who }, Tone::Good, entry);
    }

    /// Digs a grave for whoever has just died.
    pub fn bury(&mut self, fate: &'static str) {
        for who in 0..self.trail.party.len() {
            let traveller = &mut self.trail.party[who];
            if traveller.is_alive() || traveller.grave.is_some() {
                continue;
            }
            let (day, at) = (self.trail.day, self.trail.travelled);
            traveller.grave = Some(Grave { day, at, fate: fate.into() });
            let entry = format!("{} {fate}, and lies beside the road.", self.trail.called(who));
            self.write(Fact::Died { who, fate: fate.into() }, Tone::Bad, entry);
        }
    }

    /// Ends the journey, or takes in where and when the wagon now is.
    pub fn settle(&mut self) {
        let now = self.trail.snapshot();
        let before = std::mem::replace(&mut self.settled, now);
        if now.health.iter().all(|health| *health == 0) {
            return self.end(Ending::Perished, "The oxen graze, and nobody calls them in.");
        }
        if now.travelled >= LENGTH {
            return self.end(Ending::Arrived, route::stop_after(LENGTH).lore);
        }
        if now.day >= WINTER {
            return self.end(Ending::SnowedIn, "It snows all night. By morning there is no pass.");
        }
        if now.season != before.season {
            self.write(Fact::SeasonTurned, Tone::Milestone, now.season.greeting());
        }
        if now.region != before.region {
            self.write(Fact::RegionEntered, Tone::Milestone, now.region.greeting());
        }
        if let Some(stop) = route::stop_at(now.travelled).filter(|stop| stop.at > before.travelled)
        {
            self.reach(stop);
        }
    }

    fn reach(&mut self, stop: Stop) {
        let mut dice = self.dice(Stream::Checkpoint);
        self.trail.post = Some(Post::open(stop.kind, &mut dice));
        if stop.kind == Landmark::River {
            self.trail.water = dice.pick(&Water::ALL).copied();
        }
        let fact = Fact::Reached { landmark: stop.kind, name: stop.name.into() };
        self.write(fact, Tone::Milestone, format!("{}. {}", stop.name, stop.lore));
    }

    fn end(&mut self, ending: Ending, entry: &str) {
        self.trail.ending = Some(ending);
        self.trail.fork = None;
        self.write(Fact::Ended { ending }, Tone::Milestone, entry);
    }
}
