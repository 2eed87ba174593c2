//! What a Rare or better weapon does in a hero's hands.

use super::prelude::*;
use super::statuses::{BLEEDING, stun_enemy};

pub static ALL: &[&Effect] = &[
    &BLEED,
    &LIFE_STEAL,
    &STUN,
    &KEEN,
    &PIERCING,
    &TRUE_AIM,
    &EXECUTIONER,
    &VENGEFUL,
    &WARDING,
    &KINDLING,
    &MENDING,
    &SWIFT,
];

const fn property(slug: &'static str, name: &'static str, text: fn(Numbers) -> String) -> Effect {
    Effect::new(Family::Property, slug, name, Text::Card(text))
}

const fn worth(worth: u64) -> Hints {
    Hints { worth, ..Hints::NONE }
}

/// Puts the effect's first number in place of the usual one.
fn own_number(_: &Battle, me: Active, _: u64) -> u64 {
    me.numbers()[0]
}

pub static BLEED: Effect = Effect {
    numbers: &[("percent", 15), ("turns", 2)],
    hooks: Hooks {
        after_hit: Some(|round, me, swing| {
            let [percent, turns, ..] = me.numbers();
            if swing.weapon && turns > 0 {
                round.apply(Active::new(me.foe(), &BLEEDING, &[percent]).with_count(turns as u32));
            }
        }),
        ..Hooks::NONE
    },
    hints: worth(12),
    ..property("bleed", "Bleed", |[percent, turns, ..]| {
        format!(
            "A hit makes the enemy bleed for {percent}% of your Attack on each of its next {turns} \
             turns."
        )
    })
};

pub static LIFE_STEAL: Effect = Effect {
    numbers: &[("percent", 20)],
    order: -1,
    hooks: Hooks {
        after_hit: Some(|round, me, swing| {
            if swing.weapon {
                round.heal(me.side, HealSource::Drain, share(swing.damage, me.numbers()[0]));
            }
        }),
        ..Hooks::NONE
    },
    hints: worth(16),
    ..property("life_steal", "Life steal", |[percent, ..]| {
        format!("A hit heals you by {percent}% of its damage.")
    })
};

pub static STUN: Effect = Effect {
    numbers: &[("chance", 15)],
    order: 1,
    hooks: Hooks {
        after_hit: Some(|round, me, swing| {
            if swing.weapon && round.chance(me.numbers()[0]) {
                stun_enemy(round);
            }
        }),
        ..Hooks::NONE
    },
    hints: worth(12),
    ..property("stun", "Stun", |[chance, ..]| {
        format!("{chance}% of hits cost the enemy its next move.")
    })
};

pub static KEEN: Effect = Effect {
    numbers: &[("lucky_chance", 25)],
    hooks: Hooks { adjust: &[(Quantity::LuckyChance, own_number)], ..Hooks::NONE },
    hints: worth(6),
    ..property("keen", "Keen", |[chance, ..]| {
        format!("{chance}% of plain attacks are lucky strikes.")
    })
};

pub static PIERCING: Effect = Effect {
    hooks: Hooks { aim: Some(|_, _, swing| swing.pierces |= swing.weapon), ..Hooks::NONE },
    hints: worth(6),
    ..property("piercing", "Piercing", |_| "Its hits ignore guards and armour.".to_owned())
};

pub static TRUE_AIM: Effect = Effect {
    hooks: Hooks { aim: Some(|_, _, swing| swing.dodgeable = false), ..Hooks::NONE },
    hints: worth(6),
    ..property("true_aim", "True aim", |_| "Your attacks cannot be dodged.".to_owned())
};

pub static EXECUTIONER: Effect = Effect {
    numbers: &[("percent", 130)],
    hooks: Hooks {
        empower: Some(|battle, me, swing| {
            if swing.weapon && battle.fighter(me.foe()).is_wounded() {
                swing.damage = share(swing.damage, me.numbers()[0]);
            }
        }),
        ..Hooks::NONE
    },
    hints: worth(12),
    ..property("executioner", "Executioner", |[percent, ..]| {
        format!("Hits deal {} to an enemy at half HP or less.", times(percent))
    })
};

pub static VENGEFUL: Effect = Effect {
    numbers: &[("riposte_percent", 250)],
    hooks: Hooks { adjust: &[(Quantity::RipostePercent, own_number)], ..Hooks::NONE },
    hints: worth(16),
    ..property("vengeful", "Vengeful", |[percent, ..]| {
        format!("Ripostes deal {} Attack.", times(percent))
    })
};

pub static WARDING: Effect = Effect {
    numbers: &[("guarded_percent", 15)],
    hooks: Hooks { adjust: &[(Quantity::GuardedPercent, own_number)], ..Hooks::NONE },
    hints: worth(12),
    ..property("warding", "Warding", |[percent, ..]| {
        format!("Only {percent}% of a blow passes your guard.")
    })
};

pub static KINDLING: Effect = Effect {
    numbers: &[("fireball_mp", 4)],
    hooks: Hooks { adjust: &[(Quantity::FireballMp, own_number)], ..Hooks::NONE },
    hints: Hints { uses_mp: true, ..worth(10) },
    ..property("kindling", "Kindling", |[mp, ..]| format!("Fireball costs {mp} MP."))
};

pub static MENDING: Effect = Effect {
    numbers: &[("heal_percent", 45)],
    hooks: Hooks { adjust: &[(Quantity::HealPercent, own_number)], ..Hooks::NONE },
    hints: Hints { uses_mp: true, ..worth(10) },
    ..property("mending", "Mending", |[percent, ..]| {
        format!("Heal restores {percent}% of your maximum HP.")
    })
};

pub static SWIFT: Effect = Effect {
    numbers: &[("meter_percent", 75)],
    hooks: Hooks { adjust: &[(Quantity::HeadStartPercent, own_number)], ..Hooks::NONE },
    hints: worth(10),
    ..property("swift", "Swift", |[percent, ..]| {
        format!("You start a fight with your meter {percent}% full.")
    })
};
