//! What a hero keeps for a whole run. The Gauntlet has none.

use super::hero_moves::{ATTACK, CHANCE_TO_HIT};
use super::prelude::*;
use super::statuses::{FERVOUR, RIPOSTE_READY};

pub static ALL: &[&Effect] = &[&TUNING_FORK, &LEADEN_BUCKLER, &TALLY_STICK, &FENCERS_GLOVE];

const fn relic(slug: &'static str, name: &'static str, text: fn(Numbers) -> String) -> Effect {
    Effect::new(Family::Relic, slug, name, Text::Card(text))
}

pub static TUNING_FORK: Effect = Effect {
    numbers: &[("percent", 5)],
    hooks: Hooks {
        triggered: Some(|round, me, source| {
            if matches!(source.effect.family, Family::Relic | Family::Property) {
                round.apply(Active::new(me.side, &FERVOUR, &me.numbers()).with_count(1));
            }
        }),
        ..Hooks::NONE
    },
    ..relic("tuning_fork", "Tuning Fork", |[percent, ..]| {
        format!(
            "Each time that another relic or your weapon's property fires, your blows deal \
             {percent}% more for the rest of the fight."
        )
    })
};

pub static LEADEN_BUCKLER: Effect = Effect {
    numbers: &[("meter_percent", 50)],
    hooks: Hooks {
        when_hit: Some(|round, me, swing| {
            if swing.guarded {
                round.push_back(me.foe(), me.numbers()[0]);
            }
        }),
        ..Hooks::NONE
    },
    ..relic("leaden_buckler", "Leaden Buckler", |[percent, ..]| {
        format!("A blow that lands on your guard costs the enemy {percent}% of its meter.")
    })
};

/// Counts the blows taken since it last fired.
pub static TALLY_STICK: Effect = Effect {
    numbers: &[("blows", 4)],
    count_lasts: Span::Run,
    hooks: Hooks {
        when_hit: Some(|round, me, _| {
            let is_full = u64::from(me.count + 1) >= me.numbers()[0];
            round.set_count(me, if is_full { 0 } else { me.count + 1 });
            if is_full {
                round.apply(Active::new(me.side, &RIPOSTE_READY, &[]));
            }
        }),
        ..Hooks::NONE
    },
    ..relic("tally_stick", "Tally Stick", |[blows, ..]| {
        format!(
            "For every {blows} blows that hit you, in any fights, your next attack is a riposte."
        )
    })
};

pub static FENCERS_GLOVE: Effect = Effect {
    numbers: &[("percent", 60), ("meter_percent", 50)],
    replaces: Some(&ATTACK),
    action: Some(Move {
        label: Some("Jab"),
        meter_percent: |_, me| me.numbers()[1].max(1),
        swing: Some(|battle, me| {
            Swing::dodgeable(BlowKind::Plain, battle.attack(me.side, me.numbers()[0]))
        }),
        ..Move::new(CHANCE_TO_HIT)
    }),
    ..relic("fencers_glove", "Fencer's Glove", |[percent, meter, ..]| {
        format!("Attack becomes a jab, for {} Attack and {meter}% of your meter.", times(percent))
    })
};
