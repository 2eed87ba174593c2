//! How an enemy chooses the move that it shows the player.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::round::Round;
use crate::rules::codex::Behaviour;
use crate::rules::gauntlet::stats::share;
use crate::rules::gauntlet::{Event, Side, tuning};
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = GauntletIntentKind)]
    pub enum IntentKind {
        Strike = ("strike", "Strike"),
        Heavy = ("heavy", "Heavy blow"),
        Guard = ("guard", "Guard"),
        Mend = ("mend", "Mend"),
        Stunned = ("stunned", "Stunned"),
    }
}

/// The enemy's next move. Its damage is settled when it is shown, so it is a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GauntletIntent)]
pub struct Intent {
    pub kind: IntentKind,
    pub damage: Option<u64>,
}

impl Intent {
    pub fn harmless(kind: IntentKind) -> Self {
        Self { kind, damage: None }
    }
}

impl Round<'_> {
    pub(super) fn declare_intent(&mut self) {
        let kind = self.choose_move();
        let attack = self.battle.enemy_attack();
        let damage = match kind {
            IntentKind::Strike => Some(attack),
            IntentKind::Heavy => Some(share(attack, tuning::HEAVY_PERCENT)),
            IntentKind::Guard | IntentKind::Mend | IntentKind::Stunned => None,
        };
        self.show(Intent { kind, damage });
    }

    pub(super) fn show(&mut self, intent: Intent) {
        self.battle.fight.intent = intent;
        self.events.push(Event::Intends { intent });
    }

    fn choose_move(&mut self) -> IntentKind {
        let wounded = self.battle.enemy_is_wounded();
        let (matchup, fight) = (&self.battle.matchup, &mut self.battle.fight);
        if wounded && matchup.faces(Behaviour::Healer) && !fight.enemy.recovered {
            fight.enemy.recovered = true;
            return IntentKind::Mend;
        }

        // A heavy blow is only fair if the player gets a turn in which to answer it.
        let answerable = fight.meter.order().next() == Some(Side::Hero);
        if let Some(pattern) = matchup.pattern {
            let kind = pattern.moves()[usize::from(fight.enemy.beat)];
            if kind == IntentKind::Heavy && !answerable {
                return IntentKind::Strike;
            }
            fight.enemy.beat = (fight.enemy.beat + 1) % pattern.moves().len() as u8;
            return kind;
        }

        let (guard_chance, heavy_chance) = match matchup.behaviour {
            Some(Behaviour::Brute) => (0, tuning::BRUTE_HEAVY_CHANCE),
            Some(Behaviour::Duellist) => (tuning::DUELLIST_GUARD_CHANCE, tuning::HEAVY_CHANCE),
            _ if wounded => (tuning::WOUNDED_ENEMY_GUARD_CHANCE, tuning::HEAVY_CHANCE),
            _ => (tuning::ENEMY_GUARD_CHANCE, tuning::HEAVY_CHANCE),
        };
        if self.dice.chance(guard_chance) {
            IntentKind::Guard
        } else if answerable && self.dice.chance(heavy_chance) {
            IntentKind::Heavy
        } else {
            IntentKind::Strike
        }
    }
}
