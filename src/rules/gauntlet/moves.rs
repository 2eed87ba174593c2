//! The battle's moves behind the Gauntlet's eight buttons.

use super::Action;
use crate::rules::battle::effects::hero_moves;
use crate::rules::battle::{Active, Battle, Family, Luck, Side};

impl Action {
    /// None outside the battle, and for the ability of a hero who has none.
    #[inline]
    pub(super) fn to_move(self, battle: &Battle) -> Option<Active> {
        let basic = match self {
            Self::Attack => &hero_moves::ATTACK,
            Self::Guard => &hero_moves::GUARD,
            Self::Heal => &hero_moves::HEAL,
            Self::Fireball => &hero_moves::FIREBALL,
            Self::HealthPotion => &hero_moves::HEALTH_POTION,
            Self::MagicPotion => &hero_moves::MAGIC_POTION,
            Self::Retreat => &hero_moves::RETREAT,
            Self::Ability => {
                let mut carried = battle.fight.hero.effects().iter();
                return carried.find(|active| active.effect.family == Family::Ability).copied();
            }
            Self::Take | Self::Keep | Self::Boon { .. } => return None,
        };
        Some(battle.move_for(Side::Hero, basic))
    }

    /// The move, unless it is disabled.
    #[inline]
    pub(super) fn allowed_move(self, battle: &Battle) -> Option<Active> {
        self.to_move(battle).filter(|&chosen| battle.disabled_reason(chosen).is_none())
    }

    pub(super) fn is_allowed(self, battle: &Battle) -> bool {
        self.allowed_move(battle).is_some()
    }

    /// The chance, in percent, that the move's blow wins the fight with no lucky strike.
    pub(super) fn winning_chance(self, battle: &Battle) -> u64 {
        let chance = self.allowed_move(battle).and_then(|chosen| {
            let swing = battle.swing(chosen)?;
            // The first test only saves playing a move that cannot win.
            (swing.damage >= battle.fight.enemy.hp && battle.may_win_with(chosen))
                .then(|| battle.hit_percent(Side::Enemy, swing))
        });
        chance.unwrap_or(0)
    }

    pub(super) fn surely_wins(self, battle: &Battle) -> bool {
        self.winning_chance(battle) == 100
    }

    pub(super) fn is_survived(self, battle: &Battle, luck: Luck) -> bool {
        self.allowed_move(battle).is_some_and(|chosen| battle.survives(chosen, luck))
    }
}

pub(super) fn allowed(battle: &Battle) -> impl Iterator<Item = Action> {
    Action::MOVES.into_iter().filter(|action| action.is_allowed(battle))
}

/// The first move that is called for and allowed, or else an attack.
#[inline]
pub(super) fn first_allowed<const N: usize>(
    battle: &Battle,
    in_order: [(Action, &dyn Fn() -> bool); N],
) -> Action {
    for (action, is_due) in in_order {
        if is_due() && action.is_allowed(battle) {
            return action;
        }
    }
    Action::Attack
}
