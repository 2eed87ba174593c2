//! How the Trail looks.

mod buttons;
mod chronicle;
mod hints;
mod land;
mod scene;

use askama::Template;

use self::buttons::Button;
use self::chronicle::Story;
use self::hints::Hint;
use self::scene::Scene;
use super::Status;
use super::log::StoredEvent;
use super::ranking::Standing;
use super::replay::Chapter;
use super::stage::RenderContext;
use super::staged::{GameInfo, GameUi, Lobby};
use crate::rules::codex::Codex;
use crate::rules::game::Game;
use crate::rules::trail::river::{self, Crossing, Water};
use crate::rules::trail::{Action, Dilemma, Ending, Trail, View, days, happenings, route, tuning};
use crate::web::Page;

#[derive(Template)]
#[template(path = "runs/trail/stage.html")]
struct Stage<'a> {
    view: View,
    setting: &'a RenderContext<'a>,
    scene: Scene,
    choices: Vec<Button>,
    orders: Vec<Button>,
    hint: Option<Hint>,
    story: Option<Story>,
}

impl Stage<'_> {
    /// The action that would cure a traveller, if one can.
    fn cure(&self, traveller: usize) -> Option<Action> {
        let is_curable = self.view.party[traveller].sick && self.view.stores.medicine > 0;
        (is_curable && self.setting.run.is_live()).then_some(Action::UseMedicine { traveller })
    }

    fn survivors(&self) -> usize {
        self.view.party.iter().filter(|traveller| traveller.is_alive()).count()
    }

    fn is_advised(&self, button: &Button) -> bool {
        self.hint.as_ref().is_some_and(|hint| hint.action == button.action)
    }
}

fn title(view: &View, status: Status) -> (&'static str, String) {
    match (view.ending, &view.dilemma, view.here) {
        _ if status == Status::Abandoned => ("end-title", "The wagon turned back".into()),
        (Some(Ending::Arrived), ..) => ("end-title", format!("{} at last", view.next.name)),
        (Some(Ending::Perished), ..) => ("end-title", "The trail took them all".into()),
        (Some(Ending::SnowedIn), ..) => ("end-title", "Winter closed the pass".into()),
        (None, Some(question), _) => ("dilemma-title", question.slug.label().into()),
        (None, None, Some(stop)) => ("checkpoint-title", stop.name.into()),
        (None, None, None) => ("road-title", scene::road_title(view.travelled)),
    }
}

#[derive(Template)]
#[template(path = "runs/trail/sheet.html")]
struct Sheet {
    view: View,
}

#[derive(Template)]
#[template(path = "runs/trail/lobby.html")]
struct Outset<'a> {
    lobby: &'a Lobby<'a>,
    info: GameInfo,
}

#[derive(Template)]
#[template(path = "runs/trail/help.html")]
struct Help;

impl GameUi for Trail {
    const INFO: GameInfo = GameInfo {
        name: "The Trail",
        pitch: "Five travellers, one wagon and a hundred days of road. Reach the pass before winter does.",
        picture: "scenes/trail.svg",
        icon: "old-wagon",
        unit: ["day travelled", "days travelled"],
        ranking: "The journeys with most survivors, and then the fewest days.",
        styles: &[
            "gauntlet/moves.css",
            "gauntlet/ending.css",
            "trail/seasons.css",
            "trail/scene.css",
            "trail/route.css",
            "trail/party.css",
            "trail/journal.css",
            "trail/page.css",
        ],
        script: "trail/journey.js",
        replay_script: "trail/replay.js",
        options: &["sound", "music", "fast", "hints"],
    };

    fn lobby(lobby: &Lobby) -> askama::Result<String> {
        Outset { lobby, info: Self::INFO }.render()
    }

    fn help(_: &Page) -> askama::Result<String> {
        Help.render()
    }

    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String> {
        let view = self.view(codex);
        let (title_id, title) = title(&view, setting.run.status);
        Stage {
            scene: Scene::new(view.party.clone(), self.snapshot(), title_id, title),
            choices: buttons::choices(self, &view),
            orders: buttons::orders(self, &view),
            hint: hints::hint(self, &view).filter(|_| setting.may_act()),
            story: setting.epilogue.as_ref().map(|end| Story::of(&end.history)),
            view,
            setting,
        }
        .render()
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
