//! The picture and the key of each button.

use crate::rules::duel::{Action, Move, Prize, View};
use crate::web::art;

pub struct Button<'a> {
    pub offer: &'a Move,
    pub icon: String,
    /// A digit or a capital letter.
    pub key: char,
}

impl Button<'_> {
    /// As `KeyboardEvent.code` names the key.
    pub fn code(&self) -> String {
        format!("{}{}", if self.key.is_ascii_digit() { "Digit" } else { "Key" }, self.key)
    }

    pub fn is_undo(&self) -> bool {
        self.offer.action == Action::Undo {}
    }
}

pub fn of(view: &View) -> Vec<Button<'_>> {
    let button = |(index, offer)| Button { offer, icon: icon(offer), key: key(offer, index) };
    view.moves.iter().enumerate().map(button).collect()
}

/// What costs something is off the digits, so that tapping one in a fight never picks it after.
fn key(offer: &Move, index: usize) -> char {
    match offer.action {
        Action::Flee {} => 'F',
        Action::Undo {} => 'U',
        Action::Prize { .. } => char::from(b"QWERTY"[index]),
        _ => char::from(b'1' + index as u8),
    }
}

fn icon(offer: &Move) -> String {
    let (name, ink) = match offer.action {
        Action::Fight {} | Action::Attack { .. } => ("broadsword", "ember"),
        Action::Flee {} => ("run", "bone"),
        Action::Finish {} => ("rolling-dices", "gold"),
        Action::Block {} | Action::Prize { prize: Prize::Defence } => ("checked-shield", "sky"),
        Action::Fireball { .. } => ("fireball", "ember"),
        Action::Heal { .. } => ("healing", "leaf"),
        Action::HealthPotion {} | Action::Prize { prize: Prize::HealthPotion } => {
            ("health-potion", "blood")
        }
        Action::MagicPotion {} | Action::Prize { prize: Prize::MagicPotion } => {
            ("magic-potion", "violet")
        }
        Action::Undo {} => ("anticlockwise-rotation", "bone"),
        Action::Next {} => ("beer-stein", "gold"),
        Action::Prize { prize: Prize::Strength } => ("biceps", "ember"),
        Action::Prize { prize: Prize::MaxHp } => ("heart-plus", "blood"),
        Action::Prize { prize: Prize::MaxMp } => ("magic-swirl", "violet"),
    };
    art::icon(name, ink)
}
