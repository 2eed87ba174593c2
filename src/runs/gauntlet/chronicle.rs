//! What is told of a run afterwards, read from its stored events alone.

use askama::Template;
use serde::Deserialize;

use super::scenery::Region;
use crate::rules::codex::{Codex, Picture};
use crate::rules::gauntlet::{FighterSnapshot, WeaponSnapshot};
use crate::runs::log::StoredEvent;
use crate::runs::replay::Chapter;
use crate::web::chart::{Chart, Column};

/// The events that matter here, with only the fields that do.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Moment {
    FightBegan(Box<Opening>),
    Won { wins: u32, hp: u64, max_hp: u64 },
    LootTaken { weapon: Box<WeaponSnapshot> },
    Died,
}

#[derive(Deserialize)]
struct Opening {
    fight: u32,
    attempt: u32,
    elite: bool,
    hero: FighterSnapshot,
    enemy: FighterSnapshot,
}

fn moments(history: &[StoredEvent]) -> impl Iterator<Item = (usize, Moment)> {
    history
        .iter()
        .enumerate()
        .filter_map(|(index, told)| Some((index, Moment::deserialize(&told.facts).ok()?)))
}

fn picture(codex: &Codex, slug: &str) -> askama::Result<Picture> {
    let entry = codex
        .get(slug)
        .ok_or_else(|| askama::Error::custom(format!("the run's Codex lacks {slug}")))?;
    Ok(entry.picture.clone())
}

/// One a fight, with all its attempts.
pub fn chapters(history: &[StoredEvent]) -> Vec<Chapter> {
    let chapter = |(start, moment)| match moment {
        Moment::FightBegan(opening) if opening.attempt == 1 => {
            let elite = if opening.elite { " (elite)" } else { "" };
            Some(Chapter {
                title: format!("Fight {}: {}{elite}", opening.fight, opening.enemy.name),
                start,
            })
        }
        _ => None,
    };
    moments(history).filter_map(chapter).collect()
}

#[derive(Template)]
#[template(path = "runs/gauntlet/replay.html")]
struct ReplayStage<'a> {
    opening: &'a Opening,
    region: Region,
    codex: &'a Codex,
}

/// The arena as the chapter that begins at `start` opens.
pub fn replay_stage(
    history: &[StoredEvent],
    start: usize,
    codex: &Codex,
) -> askama::Result<String> {
    let Ok(Moment::FightBegan(opening)) = Moment::deserialize(&history[start].facts) else {
        return Err(askama::Error::custom("a chapter does not open with a fight"));
    };
    let wins = |(_, moment)| if let Moment::Won { wins, .. } = moment { Some(wins) } else { None };
    let region = Region::at(moments(&history[..start]).filter_map(wins).last().unwrap_or(0));
    ReplayStage { opening: &opening, region, codex }.render()
}

pub struct Story {
    pub weapons: Vec<Carried>,
    /// The HP left after each fight.
    pub chart: Chart,
}

pub struct Carried {
    pub weapon: WeaponSnapshot,
    pub picture: Picture,
    pub from_fight: u32,
}

impl Story {
    pub fn of(history: &[StoredEvent], codex: &Codex) -> askama::Result<Self> {
        let (mut weapons, mut columns, mut fight) = (Vec::new(), Vec::new(), None::<Box<Opening>>);
        let carry = |weapon: &WeaponSnapshot, from_fight| {
            picture(codex, &weapon.slug).map(|picture| Carried {
                weapon: weapon.clone(),
                picture,
                from_fight,
            })
        };
        for (_, moment) in moments(history) {
            match (moment, &fight) {
                (Moment::FightBegan(opening), _) => {
                    if weapons.is_empty() {
                        weapons.push(carry(&opening.hero.weapon, 1)?);
                    }
                    fight = Some(opening);
                }
                (Moment::LootTaken { weapon }, Some(fight)) => {
                    weapons.push(carry(&weapon, fight.fight + 1)?)
                }
                (Moment::Won { hp, max_hp, .. }, Some(fight)) => {
                    columns.push(column(fight, (100 * hp).div_ceil(max_hp.max(1))))
                }
                (Moment::Died, Some(fight)) => columns.push(column(fight, 0)),
                (_, None) => {}
            }
        }
        Ok(Self {
            weapons,
            chart: Chart::new("HP left after each fight", columns).out_of(100, "%"),
        })
    }
}

fn column(fight: &Opening, percent_left: u64) -> Column {
    let tone = match percent_left {
        _ if fight.elite => "gold",
        ..25 => "blood",
        _ => "",
    };
    let note = format!("{}{}", fight.enemy.name, if fight.elite { ", an elite" } else { "" });
    Column { label: format!("Fight {}", fight.fight), value: percent_left, note, tone }
}
