//! How the Gauntlet looks.

mod chronicle;
pub mod heroes;
mod hints;
mod scenery;

use askama::Template;

use self::chronicle::Story;
use self::scenery::Region;
use super::Status;
use super::games::Staged;
use super::log::Told;
use super::ranking::Standing;
use super::replay::Chapter;
use super::stage::Setting;
use crate::rules::codex::Codex;
use crate::rules::game::{Access, Game};
use crate::rules::gauntlet::view::Fighter;
use crate::rules::gauntlet::{Action, Gauntlet, Phase, Side, View};

#[derive(Template)]
#[template(path = "runs/gauntlet/stage.html")]
struct Stage<'a> {
    view: View,
    setting: &'a Setting<'a>,
    region: Region,
    story: Option<Story>,
}

impl Stage<'_> {
    fn fighter(&self, side: &Side) -> &Fighter {
        match side {
            Side::Hero => &self.view.hero,
            Side::Enemy => &self.view.enemy,
        }
    }
}

#[derive(Template)]
#[template(path = "runs/gauntlet/sheet.html")]
struct Sheet {
    view: View,
}

impl Staged for Gauntlet {
    const NAME: &'static str = "The Gauntlet";
    const STYLES: &'static [&'static str] = &[
        "gauntlet/arena.css",
        "gauntlet/moves.css",
        "gauntlet/interludes.css",
        "gauntlet/ending.css",
    ];
    const SCRIPT: &'static str = "gauntlet/battle.js";
    const REPLAY_SCRIPT: &'static str = "gauntlet/replay.js";

    fn stage(&self, codex: &Codex, setting: &Setting) -> askama::Result<String> {
        let view = self.view(codex);
        let story =
            setting.epilogue.as_ref().map(|end| Story::of(&end.history, codex)).transpose()?;
        Stage { region: Region::at(view.wins), view, setting, story }.render()
    }

    fn sheet(&self, codex: &Codex) -> askama::Result<String> {
        Sheet { view: self.view(codex) }.render()
    }

    fn chapters(history: &[Told]) -> Vec<Chapter> {
        chronicle::chapters(history)
    }

    fn replay_stage(history: &[Told], start: usize, codex: &Codex) -> askama::Result<String> {
        chronicle::replay_stage(history, start, codex)
    }
}
