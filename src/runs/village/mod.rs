//! How the Village looks. Its script draws the map, so the stage is a frame with the world in it.

mod chronicle;
mod goods;

use askama::Template;

use self::chronicle::Story;
use super::Status;
use super::log::StoredEvent;
use super::ranking::Standing;
use super::replay::Chapter;
use super::stage::RenderContext;
use super::staged::{GameInfo, GameUi, Lobby};
use crate::rules::codex::Codex;
use crate::rules::game::Game;
use crate::rules::village::{Atlas, DEFAULT_NAME, View, Village, tuning};
use crate::web::Page;

#[derive(Template)]
#[template(path = "runs/village/lobby.html")]
struct Welcome<'a> {
    lobby: &'a Lobby<'a>,
    info: GameInfo,
}

#[derive(Template)]
#[template(path = "runs/village/help.html")]
struct Help;

#[derive(Template)]
#[template(path = "runs/village/stage.html")]
struct Stage<'a> {
    view: View,
    world: Atlas,
    setting: &'a RenderContext<'a>,
    story: Option<Story>,
}

#[derive(Template)]
#[template(path = "runs/village/sheet.html")]
struct Sheet {
    view: View,
}

impl GameUi for Village {
    const INFO: GameInfo = GameInfo {
        name: "The Village",
        pitch: "Everyone needs a favour. Knock on a door, take the errand, and find the shortest way.",
        picture: "scenes/village.svg",
        icon: "village",
        unit: ["delivery", "deliveries"],
        ranking: "The first 20 deliveries, by the steps taken against the shortest way.",
        styles: &["village/village.css", "village/ending.css"],
        script: "village/play.js",
        replay_script: "village/replay.js",
        options: &["sound", "music", "hints"],
    };

    fn lobby(lobby: &Lobby) -> askama::Result<String> {
        Welcome { lobby, info: Self::INFO }.render()
    }

    fn help(_: &Page) -> askama::Result<String> {
        Help.render()
    }

    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String> {
        let story = setting.epilogue.as_ref().map(|end| Story::of(&end.history));
        Stage { view: self.view(codex), world: self.atlas(), setting, story }.render()
    }

    fn sheet(&self, codex: &Codex) -> askama::Result<String> {
        Sheet { view: self.view(codex) }.render()
    }

    fn chapters(history: &[StoredEvent]) -> Vec<Chapter> {
        chronicle::chapters(history)
    }

    fn replay_stage(history: &[StoredEvent], start: usize, _: &Codex) -> askama::Result<String> {
        chronicle::replay_stage(history, start)
    }
}
