//! The buttons of a turn.

use crate::rules::trail::river::Crossing;
use crate::rules::trail::{Action, Trail, View};
use crate::web::art;

pub struct Button {
    pub action: Action,
    pub label: String,
    pub detail: String,
    pub is_enabled: bool,
    pub icon: String,
    /// A capital letter or a digit.
    pub key: char,
}

impl Button {
    fn new(trail: &Trail, action: Action) -> Self {
        let digit = |index: usize| char::from(b'1' + index as u8);
        let (icon, ink, key) = match action {
            Action::PressOn {} => ("old-wagon", "ember", 'P'),
            Action::Continue {} => ("boot-prints", "ember", 'C'),
            Action::RestUntilFit {} => ("camping-tent", "leaf", 'F'),
            Action::Rest {} => ("campfire", "leaf", 'R'),
            Action::HuntUntilStocked {} => ("deer", "blood", 'S'),
            Action::Hunt {} => ("bow-arrow", "blood", 'H'),
            Action::Cross { by: Crossing::Ford } => ("boot-prints", "sky", '1'),
            Action::Cross { by: Crossing::Float } => ("raft", "sky", '2'),
            Action::Cross { by: Crossing::Ferry } => ("paddles", "gold", '3'),
            Action::Choose { option } => ("direction-signs", "gold", digit(option)),
            Action::UseMedicine { .. } | Action::Trade { .. } => unreachable!("not a large button"),
        };
        let (caption, is_enabled) = (trail.caption(&action), trail.check(&action).is_ok());
        let icon = art::icon(icon, ink);
        Self { action, label: caption.label, detail: caption.detail, is_enabled, icon, key }
    }

    /// The name of its physical key.
    pub fn code(&self) -> String {
        format!("{}{}", if self.key.is_ascii_digit() { "Digit" } else { "Key" }, self.key)
    }
}

/// The answers to a dilemma, or the ways over a river.
pub fn choices(trail: &Trail, view: &View) -> Vec<Button> {
    let actions = match (&view.dilemma, &view.river) {
        (Some(question), _) => {
            let options = 0..question.slug.script().options.len();
            options.map(|option| Action::Choose { option }).collect()
        }
        (None, Some(_)) => Crossing::ALL.map(|by| Action::Cross { by }).to_vec(),
        (None, None) => Vec::new(),
    };
    actions.into_iter().map(|action| Button::new(trail, action)).collect()
}

/// The ways to spend a day. At a river, only rest is left.
pub fn orders(trail: &Trail, view: &View) -> Vec<Button> {
    let is_shown = |action: &Action| {
        let is_rest = matches!(action, Action::Rest {} | Action::RestUntilFit {});
        view.dilemma.is_none() && (is_rest || view.river.is_none())
    };
    Action::DAILY.into_iter().filter(is_shown).map(|action| Button::new(trail, action)).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::game::Game;
    use crate::rules::trail::{Dilemma, Trail};

    #[test]
    fn every_dilemma_and_achievement_has_a_real_icon() {
        let awards = Trail::achievements().into_iter().map(|achievement| achievement.icon);
        for icon in awards.chain(Dilemma::ALL.map(|dilemma| dilemma.script().icon)) {
            assert!(crate::web::art::is_icon(icon), "{icon}");
        }
    }
}
