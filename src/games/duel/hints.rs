//! A line of advice that fits the moment.

use crate::rules::duel::tuning::*;
use crate::rules::duel::{DuelPhase, DuelVariant, View};

pub fn hint(view: &View) -> Option<String> {
    let hero = &view.heroes[view.turn];
    let mut foes = view.foes.iter().filter(|foe| foe.is_standing());
    Some(match (view.phase, view.variant) {
        (DuelPhase::Meeting, _) => format!(
            "You would need about {} rounds to win, and last about {}.",
            HERO_SWING.rounds_to_deal(view.foes[0].hp),
            FOE_SWING.rounds_to_deal(hero.hp)
        ),
        (DuelPhase::Fight, DuelVariant::Basic) => format!(
            "You hit with an Aim of {} or more. The foe needs {}.",
            HERO_SWING.misses_up_to + 1,
            FOE_SWING.misses_up_to + 1
        ),
        (DuelPhase::Fight, _) if hero.hp * 3 <= hero.max_hp && hero.health_potions > 0 => {
            "One good blow could end this. A potion fills your HP.".into()
        }
        (DuelPhase::Fight, _) if foes.any(|foe| foe.riposte) => {
            format!("A foe has parried: its next attack gets +{RIPOSTE_BONUS}.")
        }
        (DuelPhase::Fight, _) if hero.riposte => {
            format!("Riposte ready: your next attack gets +{RIPOSTE_BONUS}.")
        }
        (DuelPhase::Fight, _) if view.wins % WINS_PER_RANK == WINS_PER_RANK - 1 => {
            "MP refills after this fight, so spend it.".into()
        }
        (DuelPhase::Fight, _) => {
            format!("Block a whole blow for +{RIPOSTE_BONUS} on your next attack.")
        }
        (DuelPhase::Prize, _) => "Foes now gain 1 HP, Strength and Defence.".into(),
        (DuelPhase::Won | DuelPhase::Over, _) => return None,
    })
}
