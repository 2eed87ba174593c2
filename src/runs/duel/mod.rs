//! How the Duel looks.

mod buttons;
mod chronicle;
mod hints;

use askama::Template;

use self::chronicle::Story;
use super::Status;
use super::log::StoredEvent;
use super::ranking::Standing;
use super::replay::Chapter;
use super::stage::RenderContext;
use super::staged::{GameInfo, GameUi, Lobby};
use crate::rules::codex::Codex;
use crate::rules::duel::{Calling, Duel, DuelPhase, DuelVariant, PAIRS, View, names, tuning};
use crate::rules::game::{Game, Summary};
use crate::web::Page;

#[derive(Template)]
#[template(path = "runs/duel/lobby.html")]
struct Door<'a> {
    lobby: &'a Lobby<'a>,
    info: GameInfo,
}

#[derive(Template)]
#[template(path = "runs/duel/help.html")]
struct Help;

#[derive(Template)]
#[template(path = "runs/duel/stage.html")]
struct Stage<'a> {
    view: View,
    setting: &'a RenderContext<'a>,
    story: Option<Story>,
}

impl Stage<'_> {
    /// The hero to light up, where there is more than one who might be choosing.
    fn chooser(&self) -> Option<usize> {
        let is_choosing = matches!(self.view.phase, DuelPhase::Fight | DuelPhase::Prize);
        (is_choosing && self.view.variant == DuelVariant::Party).then_some(self.view.turn)
    }
}

#[derive(Template)]
#[template(path = "runs/duel/sheet.html")]
struct Sheet {
    view: View,
}

impl GameUi for Duel {
    const INFO: GameInfo = GameInfo {
        name: "The Duel",
        pitch: "The tables are pushed back and the dice are out. Take on the whole tavern, one brawler after another.",
        picture: "duel/poster.svg",
        icon: "rolling-dices",
        unit: ["foe felled", "foes felled"],
        ranking: "The most foes felled in one night.",
        styles: &["duel/tavern.css", "duel/dice.css", "duel/orders.css", "duel/panels.css"],
        script: "duel/duel.js",
        replay_script: "duel/replay.js",
        options: &["sound", "music", "fast", "hints"],
    };

    fn lobby(lobby: &Lobby) -> askama::Result<String> {
        Door { lobby, info: Self::INFO }.render()
    }

    fn help(_: &Page) -> askama::Result<String> {
        Help.render()
    }

    fn stage(&self, codex: &Codex, setting: &RenderContext) -> askama::Result<String> {
        let story = setting.epilogue.as_ref().map(|end| Story::of(&end.history));
        Stage { view: self.view(codex), setting, story }.render()
    }

    fn sheet(&self, codex: &Codex) -> askama::Result<String> {
        Sheet { view: self.view(codex) }.render()
    }

    fn opponent(&self, codex: &Codex) -> Option<Summary> {
        let foe = self.view(codex).foes.into_iter().find(|foe| foe.is_standing())?;
        let detail = format!("{} of {} HP", foe.hp, foe.max_hp);
        Some(Summary { title: foe.name, detail, picture: foe.picture })
    }

    fn chapters(history: &[StoredEvent]) -> Vec<Chapter> {
        chronicle::chapters(history)
    }

    fn replay_stage(history: &[StoredEvent], start: usize, _: &Codex) -> askama::Result<String> {
        chronicle::replay_stage(&history[start])
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::duel::{Calling, Duel, RANKS};
    use crate::rules::game::Game;
    use crate::web::art::is_icon;

    #[test]
    fn every_fighter_and_achievement_has_a_real_icon() {
        for (_, icon, _) in RANKS.iter().flatten() {
            assert!(is_icon(icon), "{icon}");
        }
        for calling in Calling::ALL {
            assert!([false, true].iter().all(|twin| is_icon(&calling.stock(*twin).1.icon)));
        }
        assert!(Duel::achievements().iter().all(|achievement| is_icon(achievement.icon)));
    }
}
