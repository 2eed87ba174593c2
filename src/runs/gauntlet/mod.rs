//! How the Gauntlet looks.

mod chronicle;
mod help;
pub mod heroes;
mod hints;
mod scenery;

use askama::Template;

use self::chronicle::Story;
use self::scenery::Region;
use super::Status;
use super::log::StoredEvent;
use super::ranking::Standing;
use super::replay::Chapter;
use super::stage::RenderContext;
use super::staged::{GameInfo, GameUi, Lobby};
use crate::rules::codex::Codex;
use crate::rules::game::{Access, Game, Summary};
use crate::rules::gauntlet::view::Fighter;
use crate::rules::gauntlet::{Action, Gauntlet, Phase, Side, View};
use crate::web::Page;

#[derive(Template)]
#[template(path = "runs/gauntlet/stage.html")]
struct Stage<'a> {
    view: View,
    setting: &'a RenderContext<'a>,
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

impl GameUi for Gauntlet {
    const INFO: GameInfo = GameInfo {
        name: "The Gauntlet",
        pitch: "One hero, one life, an endless road. Read each enemy’s next move, answer it, and take its weapon.",
        picture: "scenes/home.svg",
        icon: "crossed-swords",
        unit: ["win", "wins"],
        ranking: "The best runs that ended in death.",
        styles: &[
            "gauntlet/heroes.css",
            "gauntlet/arena.css",
            "gauntlet/moves.css",
            "gauntlet/interludes.css",
            "gauntlet/ending.css",
        ],
        script: "gauntlet/battle.js",
        replay_script: "gauntlet/replay.js",
        options: &["sound", "music", "fast", "hints"],
    };

    fn lobby(lobby: &Lobby) -> askama::Result<String> {
        heroes::standard(lobby)
    }

    fn help(page: &Page) -> askama::Result<String> {
        help::Help { page }.render()
    }

    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String> {
        let view = self.view(codex);
        let story =
            setting.epilogue.as_ref().map(|end| Story::of(&end.history, codex)).transpose()?;
        Stage { region: Region::at(view.wins), view, setting, story }.render()
    }

    fn sheet(&self, codex: &Codex) -> askama::Result<String> {
        Sheet { view: self.view(codex) }.render()
    }

    fn opponent(&self, codex: &Codex) -> Option<Summary> {
        let View { phase, enemy, .. } = self.view(codex);
        let detail = format!("Level {} · {} of {} HP", enemy.level, enemy.hp, enemy.max_hp);
        (phase == Phase::Fight).then_some(Summary {
            title: enemy.name,
            detail,
            picture: enemy.picture,
        })
    }

    fn chapters(history: &[StoredEvent]) -> Vec<Chapter> {
        chronicle::chapters(history)
    }

    fn replay_stage(
        history: &[StoredEvent],
        start: usize,
        codex: &Codex,
    ) -> askama::Result<String> {
        chronicle::replay_stage(history, start, codex)
    }
}
