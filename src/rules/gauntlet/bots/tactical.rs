//! The bot that plays to win. When a fight is close it imagines how each move would turn out, with
//! dice of its own, and otherwise it goes by rules of thumb.

use std::cmp::Reverse;

use super::{heuristics, rewards};
use crate::rules::battle::{Battle, Side};
use crate::rules::bots::Bot;
use crate::rules::dice::{Dice, Seed};
use crate::rules::game::ReadContext;
use crate::rules::gauntlet::{Action, Gauntlet, Phase, Ruleset, moves};

/// After each round, the worse half of the moves drop out.
const ROUNDS: u32 = 2;
const FUTURES_A_ROUND: u32 = 4;
const TURNS_IMAGINED: usize = 16;

// What an outcome is worth. Death is worth nothing.
const VICTORY: u64 = 1000;
const EACH_MP: u64 = 4;
const EACH_HEALTH_POTION: u64 = 60;
const EACH_MAGIC_POTION: u64 = 30;
/// So few futures are noisy, so another move must beat the rule of thumb's by this much.
const MARGIN: u64 = 30;

pub struct Tactical {
    own_seed: Seed,
    decisions: u64,
}

impl Bot<Gauntlet> for Tactical {
    fn choose(
        &mut self,
        run: &Gauntlet,
        ReadContext { ruleset, .. }: ReadContext<Ruleset>,
    ) -> Option<Action> {
        match run.phase() {
            Phase::Fight => {
                let camp_is_next = run.wins % ruleset.camp_every == ruleset.camp_every - 1;
                Some(self.choose_move(&run.battle(ruleset), if camp_is_next { 0 } else { EACH_MP }))
            }
            Phase::Victory => Some(rewards::choose_loot(run, ruleset)),
            Phase::Camp => Some(Action::Boon { boon: rewards::choose_boon(&run.hero, ruleset) }),
            Phase::Dead | Phase::Waiting => None,
        }
    }
}

impl Tactical {
    pub fn new(own_seed: Seed) -> Self {
        Self { own_seed, decisions: 0 }
    }

    fn choose_move(&mut self, battle: &Battle, mp_worth: u64) -> Action {
        let first_thought = heuristics::choose(battle);
        if !heuristics::is_close(battle) || first_thought.surely_wins(battle) {
            return first_thought;
        }
        self.decisions += 1;
        let mut rivals: Vec<_> = moves::allowed(battle).map(|action| (action, 0)).collect();
        for round in 0..ROUNDS {
            for future in round * FUTURES_A_ROUND..(round + 1) * FUTURES_A_ROUND {
                // Every move meets the same dice, so that luck cancels out of the comparison.
                let dice = self.own_seed.dice(self.decisions, future);
                for (action, total) in &mut rivals {
                    let margin = if *action == first_thought { MARGIN } else { 0 };
                    let mut imagined = battle.clone();
                    play_out(&mut imagined, *action, &mut dice.clone());
                    *total += margin + worth(&imagined, mp_worth);
                }
            }
            rivals.sort_by_key(|&(_, total)| Reverse(total));
            rivals.truncate(rivals.len().div_ceil(2));
        }
        rivals[0].0
    }
}

/// Goes on with this move, and by rules of thumb after it, towards the end of the attempt.
fn play_out(battle: &mut Battle, mut action: Action, dice: &mut Dice) {
    for _ in 0..TURNS_IMAGINED {
        let Some(chosen) = action.to_move(battle) else { break };
        battle.play(chosen, dice, None);
        if action == Action::Retreat || battle.fight.winner().is_some() {
            break;
        }
        action = heuristics::choose(battle);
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
    let danger = heuristics::danger(battle).saturating_mul(100) / (100 + hp_in_reserve);
    let retreats_left = u64::from(battle.fight.retreats_left);
    (100 + 8 * retreats_left).saturating_sub(danger).max(2 + 2 * retreats_left).min(95)
}
