//! The moves that an elite repeats in place of rolling for them. Each counts its place.

use super::enemy_moves::{HEAVY, STRIKE};
use super::hero_moves::GUARD;
use super::prelude::*;

pub static ALL: &[&Effect] = &[&SIEGE, &AMBUSH, &STORM];

/// A move that the hero could not answer waits its turn, behind a strike.
fn follow(round: &mut Round, me: Active, moves: &[&'static Effect]) -> Option<&'static Effect> {
    let next = moves[me.count as usize % moves.len()];
    if !round.battle.enemy_may_choose(next) {
        return Some(&STRIKE);
    }
    round.set_count(me, (me.count + 1) % moves.len() as u32);
    Some(next)
}

fn repeats(moves: &[&Effect]) -> String {
    let names: Vec<_> = moves.iter().map(|kind| kind.name.to_lowercase()).collect();
    format!("Repeats: {}.", names.join(", "))
}

macro_rules! pattern {
    ($slug:literal, $name:literal, $moves:expr) => {
        Effect {
            // An enemy's behaviour chooses first.
            order: 1,
            hooks: Hooks { choose: Some(|round, me| follow(round, me, &$moves)), ..Hooks::NONE },
            ..Effect::new(Family::Pattern, $slug, $name, Text::Card(|_| repeats(&$moves)))
        }
    };
}

pub static SIEGE: Effect = pattern!("siege", "Siege", [&STRIKE, &STRIKE, &HEAVY]);
pub static AMBUSH: Effect = pattern!("ambush", "Ambush", [&GUARD, &HEAVY, &STRIKE]);
pub static STORM: Effect = pattern!("storm", "Storm", [&STRIKE, &HEAVY, &HEAVY, &GUARD]);
