//! How the Village looks. Its script draws the map, so the stage is a frame with the world in it.

mod goods;
mod replay;

use askama::Template;

use self::replay::Story;
use crate::platform::settings::Settings;
use crate::rules::codex::Codex;
use crate::rules::game::{Game, ReadContext, Setup};
use crate::rules::village::{Atlas, DEFAULT_NAME, Event, View, Village, tuning};
use crate::runs::log::History;
use crate::runs::{Chapter, GameInfo, GameUi, Lobby, RenderContext, Standing, Status};
use crate::web::Page;

#[derive(Template)]
#[template(path = "games/village/lobby.html")]
struct LobbyBody<'a> {
    lobby: &'a Lobby<'a>,
    info: GameInfo,
}

#[derive(Template)]
#[template(path = "games/village/help.html")]
struct Help;

#[derive(Template)]
#[template(path = "games/village/stage.html")]
struct Stage<'a> {
    view: View,
    world: Atlas,
    context: &'a RenderContext<'a>,
    story: Option<Story>,
}

#[derive(Template)]
#[template(path = "games/village/sheet.html")]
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

    fn lobby(lobby: &Lobby, _: &()) -> askama::Result<String> {
        LobbyBody { lobby, info: Self::INFO }.render()
    }

    fn help(_: &Page, _: &()) -> askama::Result<String> {
        Help.render()
    }

    fn configure(setup: &mut Setup, settings: &Settings) {
        setup.world_size = Some(settings.village_size);
    }

    fn stage(
        &self,
        read: ReadContext,
        context: &RenderContext,
        history: Option<&History<Event>>,
    ) -> askama::Result<String> {
        let story = history.map(|history| Story::of(&history.events));
        Stage { view: self.view(read), world: self.atlas(), context, story }.render()
    }

    fn sheet(&self, read: ReadContext) -> askama::Result<String> {
        Sheet { view: self.view(read) }.render()
    }

    fn chapters(history: &History<Event>) -> Vec<Chapter> {
        replay::chapters(&history.events)
    }

    fn replay_stage(history: &History<Event>, start: usize, _: &Codex) -> askama::Result<String> {
        replay::replay_stage(history, start)
    }
}
