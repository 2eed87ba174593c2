//! Reading the board: what would kill whom before the hero's next turn.

use super::{Battle, IntentKind};
use crate::rules::codex::{Ability, Behaviour};
use crate::rules::gauntlet::stats::share;
use crate::rules::gauntlet::{Action, Side, tuning};

/// The blows that the enemy may land before the hero's next turn.
#[derive(Clone, Copy)]
pub struct Threat {
    /// From the intent.
    pub shown: u64,
    pub heavy: bool,
    /// From any further turns that it gets.
    pub unseen: u64,
}

impl Threat {
    pub fn total(self) -> u64 {
        self.shown + self.unseen
    }

    /// As it would be if the shown blow were a lucky strike.
    pub fn with_luck(self) -> Self {
        let can_be_lucky = self.shown > 0 && !self.heavy;
        if can_be_lucky {
            Self { shown: share(self.shown, tuning::LUCKY_PERCENT), ..self }
        } else {
            self
        }
    }
}

impl Battle {
    /// How often the enemy acts between this turn of the hero's and the next.
    pub fn enemy_turns_ahead(&self) -> u64 {
        self.fight.meter.order().skip(1).take_while(|&side| side == Side::Enemy).count() as u64
    }

    pub fn threat(&self) -> Threat {
        let (turns, intent) = (self.enemy_turns_ahead(), self.fight.intent);
        Threat {
            shown: intent.damage.filter(|_| turns > 0).unwrap_or(0),
            heavy: turns > 0 && intent.kind == IntentKind::Heavy,
            unseen: turns.saturating_sub(1) * self.enemy_attack(),
        }
    }

    /// Whether the hero outlives the threat after this move, with no help from a dodge or a kill.
    pub fn survives(&self, action: Action, threat: Threat) -> bool {
        let (hp, blows) = (self.fight.hero.hp, threat.total());
        let cured = matches!(action, Action::Heal | Action::HealthPotion);
        let lingers = self.fight.hero.poison_turns > 0 && !cured;
        let renewed =
            self.matchup.faces(Behaviour::Poisoner) && blows > 0 && action != Action::Guard;
        let poison = if lingers || renewed { self.poison_damage() } else { 0 };
        let recoil = self.swing(action).and_then(|swing| self.recoil(swing));
        let recoil = recoil.map_or(0, |blow| blow.amount);
        let harm = blows + poison + recoil;
        match (action, self.matchup.ability) {
            (Action::Retreat | Action::MagicPotion, _) => true,
            (Action::Guard, _) => self.through_guard(blows) + poison < hp,
            (Action::Heal, _) => harm < hp + self.heal_amount(),
            (Action::HealthPotion, _) => harm < self.matchup.hero.hp,
            (Action::Ability, Some(Ability::ShieldBash | Ability::Parry)) => {
                harm - threat.shown < hp
            }
            (Action::Ability, Some(Ability::Flurry)) => recoil < hp,
            (Action::Ability, Some(Ability::Frenzy)) => harm + self.frenzy_cost() < hp,
            (Action::Ability, Some(Ability::Smite)) => harm < hp + self.smite_heal_amount(),
            _ => harm < hp,
        }
    }

    pub fn surely_kills(&self, action: Action) -> bool {
        self.swing(action).is_some_and(|swing| swing.hit_percent == 100 && self.finishes(swing))
            && self.allows(action)
    }

    pub fn has_ready(&self, ability: Ability) -> bool {
        self.matchup.ability == Some(ability) && self.allows(Action::Ability)
    }

    /// The first move that is called for and allowed, or else an attack.
    pub fn first_open(&self, in_order: impl IntoIterator<Item = (Action, bool)>) -> Action {
        let found = in_order.into_iter().find(|&(action, called)| called && self.allows(action));
        found.map_or(Action::Attack, |(action, _)| action)
    }
}
