//! The bot that plays to win. When a fight is close it imagines how each move would turn out, with
//! dice of its own, and otherwise it trusts its instinct.

use std::cmp::Reverse;

use super::{instinct, outfitting};
use crate::rules::bots::Bot;
use crate::rules::dice::{Dice, Seed};
use crate::rules::game::Game;
use crate::rules::game::ReadContext;
use crate::rules::gauntlet::battle::Battle;
use crate::rules::gauntlet::tuning::{CAMP_EVERY, MAX_RETREATS};
use crate::rules::gauntlet::{Action, Event, Gauntlet, Phase, Side};

/// After each heat, the worse half of the moves drop out.
const HEATS: u32 = 2;
const FUTURES_A_HEAT: u32 = 4;
const TURNS_IMAGINED: usize = 16;

// What an outcome is worth. Death is worth nothing.
const VICTORY: u64 = 1000;
const EACH_MP: u64 = 4;
const EACH_HEALTH_POTION: u64 = 60;
const EACH_MAGIC_POTION: u64 = 30;
/// So few futures are noisy, so another move must beat instinct's by this much.
const TRUST_IN_INSTINCT: u64 = 30;

pub struct Tactical {
    own_seed: Seed,
    decisions: u64,
    /// Imagined fights need somewhere to put their events.
    scratch: Vec<Event>,
}

impl Bot<Gauntlet> for Tactical {
    fn choose(&mut self, run: &Gauntlet, _: ReadContext) -> Option<Action> {
        match run.phase() {
            Phase::Fight => {
                let camp_is_next = run.progress() % CAMP_EVERY == CAMP_EVERY - 1;
                Some(self.choose_move(&run.battle(), if camp_is_next { 0 } else { EACH_MP }))
            }
            Phase::Victory => Some(outfitting::choose_loot(run)),
            Phase::Camp => Some(Action::Boon { boon: outfitting::choose_boon(run.hero()) }),
            Phase::Dead | Phase::Waiting => None,
        }
    }
}

impl Tactical {
    pub fn new(own_seed: Seed) -> Self {
        Self { own_seed, decisions: 0, scratch: Vec::new() }
    }

    fn choose_move(&mut self, battle: &Battle, mp_worth: u64) -> Action {
        let first_thought = instinct::choose(battle);
        if !instinct::is_close(battle) || battle.surely_kills(first_thought) {
            return first_thought;
        }
        self.decisions += 1;
        let mut rivals: Vec<_> = battle.moves().map(|action| (action, 0)).collect();
        for heat in 0..HEATS {
            for (action, total) in &mut rivals {
                let trust = if *action == first_thought { TRUST_IN_INSTINCT } else { 0 };
                for future in heat * FUTURES_A_HEAT..(heat + 1) * FUTURES_A_HEAT {
                    // Every move meets the same dice, so that luck cancels out of the comparison.
                    let mut dice = self.own_seed.dice(self.decisions, future);
                    let end = self.imagine(*battle, *action, &mut dice);
                    *total += trust + worth(&end, mp_worth);
                }
            }
            rivals.sort_by_key(|&(_, total)| Reverse(total));
            rivals.truncate(rivals.len().div_ceil(2));
        }
        rivals[0].0
    }

    /// How the attempt ends if it goes on with this move, and by instinct after it.
    fn imagine(&mut self, mut battle: Battle, mut action: Action, dice: &mut Dice) -> Battle {
        for _ in 0..TURNS_IMAGINED {
            self.scratch.clear();
            battle.play(action, dice, &mut self.scratch);
            if action == Action::Retreat || battle.fight.winner().is_some() {
                break;
            }
            action = instinct::choose(&battle);
        }
        battle
    }
}

fn worth(battle: &Battle, mp_worth: u64) -> u64 {
    let supplies = battle.supplies;
    let if_won = VICTORY
        + mp_worth * supplies.mp
        + EACH_HEALTH_POTION * supplies.health_potions
        + EACH_MAGIC_POTION * supplies.magic_potions;
    match battle.fight.winner() {
        Some(Side::Hero) => if_won,
        Some(Side::Enemy) => 0,
        None => if_won * chance_to_win(battle) / 100,
    }
}

/// A guess, in percent, for a fight that is not over. It errs low, or the bot would flee too soon.
fn chance_to_win(battle: &Battle) -> u64 {
    let supplies = battle.supplies;
    let hp_in_reserve =
        4 * supplies.mp + 40 * supplies.health_potions + 15 * supplies.magic_potions;
    let danger = instinct::danger(battle).saturating_mul(100) / (100 + hp_in_reserve);
    let retreats_left = u64::from(MAX_RETREATS - battle.fight.retreats);
    (100 + 8 * retreats_left).saturating_sub(danger).clamp(2 + 2 * retreats_left, 95)
}
