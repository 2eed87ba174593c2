//! What is told of a journey afterwards, read from its stored events alone.

use askama::Template;
use serde::Deserialize;

use super::scene::{self, Scene};
use crate::rules::trail::party::{Grave, Traveller};
use crate::rules::trail::{Snapshot, Work};
use crate::runs::log::StoredEvent;
use crate::runs::replay::Chapter;
use crate::web::chart::{Chart, Column};

#[derive(Deserialize)]
struct Moment {
    #[serde(flatten)]
    fact: Fact,
    after: Snapshot,
}

/// The events that matter here, with only the fields that do.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Fact {
    SetOut { names: Vec<String> },
    Day { work: Work },
    Caught { food: u32 },
    Reached { name: String },
    Died { who: usize, fate: String },
}

fn moments(history: &[StoredEvent]) -> impl Iterator<Item = (usize, Moment)> {
    let read =
        |(index, told): (_, &StoredEvent)| Some((index, Moment::deserialize(&told.facts).ok()?));
    history.iter().enumerate().filter_map(read)
}

/// One from each checkpoint to the next.
pub fn chapters(history: &[StoredEvent]) -> Vec<Chapter> {
    let chapter = |(start, moment): (usize, Moment)| match moment.fact {
        Fact::SetOut { .. } => Some(Chapter { title: "RenderContext out".into(), start }),
        Fact::Reached { name } => {
            Some(Chapter { title: format!("Day {}: {name}", moment.after.day), start })
        }
        _ => None,
    };
    moments(history).filter_map(chapter).collect()
}

#[derive(Template)]
#[template(path = "runs/trail/replay.html")]
struct ReplayStage {
    scene: Scene,
}

/// The scene as the chapter that begins at `start` opens.
pub fn replay_stage(history: &[StoredEvent], start: usize) -> askama::Result<String> {
    let (mut party, mut now) = (Vec::new(), None);
    for (_, Moment { fact, after }) in moments(&history[..=start]) {
        match fact {
            Fact::SetOut { names } => {
                let join = |name| Traveller { name, health: 0, sick: false, grave: None };
                party = names.into_iter().map(join).collect();
            }
            Fact::Died { who, fate } => {
                party[who].grave = Some(Grave { day: after.day, at: after.travelled, fate });
            }
            _ => {}
        }
        now = Some(after);
    }
    let now = now.ok_or_else(|| askama::Error::custom("the journey has no beginning"))?;
    for (who, traveller) in party.iter_mut().enumerate() {
        (traveller.health, traveller.sick) = (now.health[who], now.sick[who]);
    }
    let title = format!("Replay · {}", scene::road_title(now.travelled));
    ReplayStage { scene: Scene::new(party, now, "road-title", title) }.render()
}

pub struct Story {
    pub days_travelling: u32,
    pub days_resting: u32,
    pub days_hunting: u32,
    pub food_caught: u32,
    /// The party's health as the road went by.
    pub chart: Chart,
}

/// Days of travel to a column of the chart.
const CHART_STEP: u32 = 4;

impl Story {
    pub fn of(history: &[StoredEvent]) -> Self {
        let (mut days_travelling, mut days_resting, mut days_hunting) = (0, 0, 0);
        let (mut food_caught, mut columns) = (0, Vec::new());
        for (_, Moment { fact, after }) in moments(history) {
            match fact {
                Fact::Day { work: Work::Travel } => {
                    if days_travelling % CHART_STEP == 0 {
                        columns.push(column(&after));
                    }
                    days_travelling += 1;
                }
                Fact::Day { work: Work::Rest } => days_resting += 1,
                Fact::Day { work: Work::Hunt } => days_hunting += 1,
                Fact::Caught { food } => food_caught += food,
                _ => {}
            }
        }
        let chart = Chart::new("The party’s health along the road", columns).out_of(100, "%");
        Self { days_travelling, days_resting, days_hunting, food_caught, chart }
    }
}

fn column(now: &Snapshot) -> Column {
    let value = u64::from(now.health.iter().sum::<u32>()) / now.health.len() as u64;
    let note = format!("{} alive", now.health.iter().filter(|health| **health > 0).count());
    let tone = if value < 40 { "blood" } else { "" };
    Column { label: format!("Day {}", now.day), value, note, tone }
}
