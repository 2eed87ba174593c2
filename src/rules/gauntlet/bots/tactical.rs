//! The bot that plays to win. When a fight is close it imagines how each move would turn out, with
//! dice of its own, and otherwise it goes by rules of thumb.

use std::cmp::Reverse;

use super::{heuristics, rewards};
use crate::rules::battle::{Battle, Side};
use crate::rules::bots::Bot;
use crate::rules::dice::{Dice, Seed};
use crate::rules::game::ReadContext;
use crate::rules::gauntlet::{Action, Gauntlet, Phase, Ruleset, moves};

/// How many futures each move is tried in. After each round, the worse half of the moves drop out.
const ROUNDS: [u32; 3] = [2, 2, 3];
const TURNS_IMAGINED: usize = 16;
/// Up to this, imagining wins no more fights than the rules of thumb do.
const DANGER_WORTH_IMAGINING: u64 = 130;

// What an outcome is worth. Death is worth nothing.
const VICTORY: u64 = 1000;
const EACH_MP: u64 = 4;
const EACH_HEALTH_POTION: u64 = 60;
const EACH_MAGIC_POTION: u64 = 30;
/// So few futures are noisy, so another move must beat the rule of thumb's by this much.
const MARGIN: u64 = 30;
/// If that one comes this near to winning for free, no other is tried.
const GOOD_ENOUGH: u64 = 30;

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
        if heuristics::danger(battle) <= DANGER_WORTH_IMAGINING || first_thought.surely_wins(battle)
        {
            return first_thought;
        }
        self.decisions += 1;
        let others = moves::allowed(battle).filter(|&action| action != first_thought);
        let mut rivals: Vec<_> =
            [first_thought].into_iter().chain(others).map(|it| (it, 0)).collect();
        let (best, mut futures) = (worth_if_won(battle, mp_worth), 0..);
        for (round, count) in ROUNDS.into_iter().enumerate() {
            // Every move meets the same dice, so that luck cancels out of the comparison.
            let roll = |future| self.own_seed.dice(self.decisions, future);
            let dice: Vec<_> = futures.by_ref().take(count as usize).map(roll).collect();
            let kept = if round + 1 == ROUNDS.len() { 1 } else { rivals.len().div_ceil(2) };
            for index in 0..rivals.len() {
                let (action, mut total) = rivals[index];
                let margin = if action == first_thought { MARGIN } else { 0 };
                let to_beat = if index < kept { 0 } else { rivals[kept - 1].1 };
                for (played, dice) in (0..).zip(&dice) {
                    if total + u64::from(count - played) * (best + margin) <= to_beat {
                        break;
                    }
                    let mut imagined = battle.clone();
                    play_out(&mut imagined, action, &mut dice.clone());
                    total += margin + worth(&imagined, mp_worth);
                }
                if round == 0 && index == 0 && total >= u64::from(count) * (best - GOOD_ENOUGH) {
                    return first_thought;
                }
                rivals[index].1 = total;
                rivals[..=index].sort_by_key(|&(_, total)| Reverse(total));
            }
            rivals.truncate(kept);
            if kept == 1 {
                break;
            }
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

fn worth_if_won(battle: &Battle, mp_worth: u64) -> u64 {
    let supplies = battle.supplies;
    VICTORY
        + mp_worth * supplies.mp
        + EACH_HEALTH_POTION * supplies.health_potions
        + EACH_MAGIC_POTION * supplies.magic_potions
}

fn worth(battle: &Battle, mp_worth: u64) -> u64 {
    let if_won = worth_if_won(battle, mp_worth);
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
