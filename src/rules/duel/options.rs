//! What is on offer, and why some of it cannot be done.

use super::tuning::{FIREBALL_COST, FLEE_COST, HEAL_COST};
use super::{Action, Duel, DuelPhase, DuelVariant, Prize, Seat, Team};

impl Duel {
    /// The buttons of this moment, in order, whether or not each can be pressed.
    pub(super) fn menu(&self) -> Vec<Action> {
        use Action::*;
        match (self.phase, self.variant) {
            (DuelPhase::Meeting, _) => vec![Fight {}, Flee {}],
            (DuelPhase::Fight, DuelVariant::Basic) => vec![Attack { target: None }, Finish {}],
            (DuelPhase::Fight, DuelVariant::Advanced) => vec![
                Attack { target: None },
                Block {},
                Fireball { target: None },
                Heal { target: None },
                HealthPotion {},
                MagicPotion {},
            ],
            (DuelPhase::Fight, DuelVariant::Party) => vec![
                Attack { target: Some(0) },
                Attack { target: Some(1) },
                Block {},
                Fireball { target: Some(0) },
                Fireball { target: Some(1) },
                MagicPotion {},
                Heal { target: Some(0) },
                Heal { target: Some(1) },
                HealthPotion {},
                Undo {},
            ],
            (DuelPhase::Won, _) => vec![Next {}],
            (DuelPhase::Prize, _) => self::Prize::ALL.map(|prize| Action::Prize { prize }).to_vec(),
            (DuelPhase::Over, _) => Vec::new(),
        }
    }

    /// Whom an action of the hero at `turn` is aimed at, if anyone. The seat may not exist.
    pub(super) fn target(&self, action: Action, turn: usize) -> Option<Seat> {
        match action {
            Action::Attack { target } | Action::Fireball { target } => {
                target.map(Seat::foe).or_else(|| self.standing(Team::Foe, None))
            }
            Action::Heal { target } => Some(Seat::hero(target.unwrap_or(turn))),
            _ => None,
        }
    }

    /// Why the action is not legal, short enough for a button.
    pub(super) fn obstacle(&self, action: Action) -> Option<String> {
        let is_same_sort =
            |offered: &Action| std::mem::discriminant(offered) == std::mem::discriminant(&action);
        if !self.menu().iter().any(is_same_sort) {
            return Some("It is not one of the actions on offer".into());
        }
        let target = self.target(action, self.turn);
        let target = match target.map(|seat| self.team(seat.team).get(seat.index)) {
            Some(None) => return Some("There is no such target".into()),
            Some(Some(target)) if !target.is_standing() => return Some("Already down".into()),
            found => found.flatten(),
        };
        let hero = &self.heroes[self.turn];
        let patient = target.unwrap_or(hero);
        Some(match action {
            Action::Flee {} if hero.hp <= FLEE_COST => "Too hurt to flee".into(),
            Action::Fireball { .. } if hero.mp < FIREBALL_COST => {
                format!("Needs {FIREBALL_COST} MP")
            }
            Action::Heal { .. } if hero.mp < HEAL_COST => format!("Needs {HEAL_COST} MP"),
            Action::HealthPotion {} if hero.health_potions == 0 => "None left".into(),
            Action::MagicPotion {} if hero.magic_potions == 0 => "None left".into(),
            Action::Heal { .. } | Action::HealthPotion {} if patient.hp == patient.max_hp => {
                "HP is full".into()
            }
            Action::MagicPotion {} if hero.mp == hero.max_mp => "MP is full".into(),
            Action::Undo {} if self.held.is_none() => "No order to take back".into(),
            _ => return None,
        })
    }
}
