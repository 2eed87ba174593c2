//! Two ways to play the Duel, to show that its choices matter.

use crate::rules::bots::Bot;
use crate::rules::duel::tuning::*;
use crate::rules::duel::{Action, Duel, DuelPhase, DuelVariant, View};
use crate::rules::game::Game;
use crate::rules::game::ReadContext;

/// Takes the first action listed: it always fights, only attacks, and its prize is Strength.
pub struct Brawler;

impl Bot<Duel> for Brawler {
    fn choose(&mut self, duel: &Duel, context: ReadContext) -> Option<Action> {
        duel.actions(context).first().copied()
    }
}

/// Flees, blocks, casts and drinks by rules of thumb. It takes the same prizes as the brawler.
pub struct Tactician;

impl Bot<Duel> for Tactician {
    fn choose(&mut self, duel: &Duel, context: ReadContext) -> Option<Action> {
        let (view, legal) = (duel.view(context), duel.actions(context));
        let wishes = match (view.phase, view.variant) {
            (DuelPhase::Meeting, _) => vec![(Action::Flee {}, is_outmatched(&view))],
            (DuelPhase::Fight, DuelVariant::Advanced | DuelVariant::Party) => tactics(&view),
            _ => Vec::new(),
        };
        let wished = wishes.into_iter().find(|(action, is_due)| *is_due && legal.contains(action));
        wished.map(|(action, _)| action).or(legal.first().copied())
    }
}

/// The foe is in the stronger half of those that might come, and the fight would be close.
fn is_outmatched(view: &View) -> bool {
    let [least, most] = basic_foe_hp(view.wins);
    let (hero, foe) = (&view.heroes[0], &view.foes[0]);
    foe.hp > (least + most) / 2
        && HERO_SWING.rounds_to_deal(foe.hp) + 2 > FOE_SWING.rounds_to_deal(hero.hp)
}

/// From the most pressing down, each with whether it is due.
fn tactics(view: &View) -> Vec<(Action, bool)> {
    let hero = &view.heroes[view.turn];
    let standing = view.foes.iter().enumerate().filter(|(_, foe)| foe.is_standing());
    let Some((index, foe)) = standing.min_by_key(|(_, foe)| foe.hp) else { return Vec::new() };
    let aim = |index| (view.variant == DuelVariant::Party).then_some(index);
    let fireball = Action::Fireball { target: aim(index) };
    let is_in_danger = hero.hp + 2 <= foe.strength;
    let is_hurt = hero.hp * 3 <= hero.max_hp * 2;
    let will_attack = foe.attack_percent() == FOE_ATTACK_PERCENT;
    let refill_is_near = view.wins % WINS_PER_RANK == WINS_PER_RANK - 1;
    let fireball_fells = if will_attack { FIREBALL_DAMAGE } else { BLOCKED_FIREBALL_DAMAGE };
    vec![
        (fireball, is_hurt && foe.hp <= fireball_fells),
        (Action::HealthPotion {}, is_in_danger),
        (fireball, will_attack && (is_hurt || refill_is_near)),
        (Action::MagicPotion {}, is_hurt && hero.health_potions == 0 && hero.mp < FIREBALL_COST),
        (
            Action::Heal { target: aim(view.turn) },
            is_hurt && !will_attack && hero.mp < FIREBALL_COST,
        ),
        (Action::Block {}, !hero.riposte),
        (Action::Attack { target: aim(index) }, true),
    ]
}
