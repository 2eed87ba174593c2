//! Each effect in a sentence or two, with its numbers taken from the tuning.

use crate::rules::codex::{Ability, Behaviour, Effect, Property};
use crate::rules::gauntlet::Pattern;
use crate::rules::gauntlet::tuning::*;

impl Effect {
    pub fn text(self) -> String {
        match self {
            Self::Ability(ability) if ability.is_repeatable() => ability_text(ability),
            Self::Ability(ability) => format!("Once a fight: {}", ability_text(ability)),
            Self::Behaviour(behaviour) => behaviour_text(behaviour),
            Self::Property(property) => property_text(property),
        }
    }
}

impl Pattern {
    pub fn text(self) -> String {
        let moves: Vec<_> = self.moves().iter().map(|kind| kind.label().to_lowercase()).collect();
        format!("Repeats: {}.", moves.join(", "))
    }
}

/// A percentage as a multiplier: 250 is `2.5×`.
fn times(percent: u64) -> String {
    let exact = format!("{}.{:02}", percent / 100, percent % 100);
    format!("{}×", exact.trim_end_matches('0').trim_end_matches('.'))
}

fn ability_text(ability: Ability) -> String {
    let hit = |percent| format!("hit for {} Attack", times(percent));
    match ability {
        Ability::ShieldBash => {
            format!("{}, and the enemy loses its next move.", hit(SHIELD_BASH_PERCENT))
        }
        Ability::Backstab => format!(
            "{}, or {} while the enemy readies a heavy blow.",
            hit(BACKSTAB_PERCENT),
            times(BACKSTAB_OPENING_PERCENT)
        ),
        Ability::Siphon => format!("{} and regain {SIPHON_MP} MP.", hit(SIPHON_PERCENT)),
        Ability::Smite => format!(
            "For {SMITE_MP} MP: {} and regain {SMITE_HEAL_PERCENT}% of your maximum HP.",
            hit(SMITE_PERCENT)
        ),
        Ability::PinningShot => format!(
            "{}, and the enemy is {PINNED_SLOWER_PERCENT}% slower from then on.",
            hit(PINNING_SHOT_PERCENT)
        ),
        Ability::Frenzy => {
            format!("For {FRENZY_HP_PERCENT}% of your maximum HP: {}.", hit(FRENZY_PERCENT))
        }
        Ability::Flurry => format!("{} without using up your turn.", hit(FLURRY_PERCENT)),
        Ability::RaiseDead => format!(
            "raise a servant, who strikes for {SERVANT_PERCENT}% of your Attack at the start of \
             each of your turns."
        ),
        Ability::Envenom => format!(
            "{}, and the enemy loses {VENOM_PERCENT}% of its maximum HP on each of its turns.",
            hit(ENVENOM_PERCENT)
        ),
        Ability::Parry => format!(
            "the first blow before your next turn hits the enemy instead, plus {} Attack.",
            times(PARRY_PERCENT)
        ),
        Ability::Reckoning => format!(
            "{}, plus {RECKONING_MISSING_HP_PERCENT}% of the HP that you are missing.",
            hit(RECKONING_PERCENT)
        ),
        Ability::Harvest => {
            format!("{}. If it kills, gain {HARVEST_ATTACK} Attack for good.", hit(HARVEST_PERCENT))
        }
    }
}

fn behaviour_text(behaviour: Behaviour) -> String {
    match behaviour {
        Behaviour::Brute => format!(
            "Never chooses to guard, and {BRUTE_HEAVY_CHANCE}% of its attacks are heavy blows."
        ),
        Behaviour::Duellist => format!(
            "Guards on {DUELLIST_GUARD_CHANCE}% of its turns. Strike its guard with a weapon, and \
             it counters for {COUNTER_PERCENT}% of its Attack."
        ),
        Behaviour::Poisoner => format!(
            "A blow that you do not guard poisons you: {POISON_PERCENT}% of its Attack on each of \
             your next {POISON_TURNS} turns."
        ),
        Behaviour::Healer => {
            format!(
                "Once, at half HP or less, it spends a turn to regain {MEND_PERCENT}% of its HP."
            )
        }
        Behaviour::Berserker => {
            format!("Blows that it readies at half HP or less deal {}.", times(ENRAGED_PERCENT))
        }
        Behaviour::Leech => {
            format!("A blow that you do not guard heals it by {LEECH_PERCENT}% of the damage.")
        }
        Behaviour::Armoured => format!(
            "Plain attacks deal {}% less to it. Ripostes, abilities and fireballs go through.",
            100 - ARMOURED_PERCENT
        ),
        Behaviour::Hexer => format!("A blow that you do not guard also takes {HEX_MP} MP."),
        Behaviour::Thorned => format!(
            "Each weapon hit that fails to kill it costs you {THORNS_PERCENT}% of its Attack."
        ),
        Behaviour::Undying => {
            format!("The first time that it falls, it rises with {UNDYING_PERCENT}% of its HP.")
        }
    }
}

fn property_text(property: Property) -> String {
    match property {
        Property::Bleed => format!(
            "A hit makes the enemy bleed for {BLEED_PERCENT}% of your Attack on each of its next \
             {BLEED_TURNS} turns."
        ),
        Property::LifeSteal => format!("A hit heals you by {LIFE_STEAL_PERCENT}% of its damage."),
        Property::Stun => format!("{STUN_CHANCE}% of hits cost the enemy its next move."),
        Property::Keen => format!("{KEEN_LUCKY_CHANCE}% of plain attacks are lucky strikes."),
        Property::Piercing => "Its hits ignore guards and armour.".to_owned(),
        Property::TrueAim => "Your attacks cannot be dodged.".to_owned(),
        Property::Executioner => {
            format!("Hits deal {} to an enemy at half HP or less.", times(EXECUTIONER_PERCENT))
        }
        Property::Vengeful => format!("Ripostes deal {} Attack.", times(VENGEFUL_RIPOSTE_PERCENT)),
        Property::Warding => {
            format!("Only {WARDING_GUARDED_PERCENT}% of a blow passes your guard.")
        }
        Property::Kindling => format!("Fireball costs {KINDLING_FIREBALL_MP} MP."),
        Property::Mending => format!("Heal restores {MENDING_HEAL_PERCENT}% of your maximum HP."),
        Property::Swift => {
            format!("You start a fight with your meter {SWIFT_METER_PERCENT}% full.")
        }
    }
}
