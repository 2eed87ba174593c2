//! What bosses alone do. The Gauntlet has none.

use super::enemy_moves::HEAVY;
use super::prelude::*;
use super::statuses::FERVOUR;

pub static ALL: &[&Effect] = &[&MOULTING];

const LAST_PHASE: u32 = 2;

/// Counts its phase, from 0.
pub static MOULTING: Effect = Effect {
    numbers: &[("damage_percent", 20), ("speed_percent", 25)],
    hooks: Hooks {
        hp_changed: Some(|round, me| {
            let boss = round.battle.fighter(me.side);
            let phase = (boss.missing_hp() * 3 / boss.stats.hp) as u32;
            if phase > me.count {
                round.set_count(me, phase);
                let stacks = phase - me.count;
                round.apply(Active::new(me.side, &FERVOUR, &me.numbers()[..1]).with_count(stacks));
            }
        }),
        adjust: &[(Quantity::Speed, |_, me, speed| {
            share(speed, 100 + me.numbers()[1] * u64::from(me.count))
        })],
        choose: Some(|round, me| {
            (me.count == LAST_PHASE && round.battle.enemy_may_choose(&HEAVY)).then_some(&HEAVY)
        }),
        ..Hooks::NONE
    },
    ..Effect::new(
        Family::Boss,
        "moulting",
        "Moulting",
        Text::Card(|[damage, speed, ..]| {
            format!(
                "Sheds its skin at two thirds of its HP and at one third. Each time it gains \
                 {damage}% damage and {speed}% Speed. After the second, it readies a heavy blow \
                 whenever you can answer one."
            )
        }),
    )
};
