//! What a move would cost and do, before any die is rolled.

use super::{Battle, IntentKind};
use crate::rules::codex::{Ability, Behaviour, Property};
use crate::rules::gauntlet::stats::{dodge_percent, share};
use crate::rules::gauntlet::{Action, Blow, BlowKind, Side, tuning};

/// A blow of the hero's, as it stands before the dodge and the lucky strike.
#[derive(Clone, Copy)]
pub struct Swing {
    pub kind: BlowKind,
    pub damage: u64,
    pub hit_percent: u64,
    pub guarded: bool,
}

impl Swing {
    pub fn uses_weapon(self) -> bool {
        self.kind != BlowKind::Fireball
    }
}

/// Why a move cannot be made now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisabledReason {
    NeedsMp(u64),
    NeedsHp(u64),
    NoPotion,
    FullHp,
    FullMp,
    NoAbility,
    AbilitySpent,
    NoRetreat,
}

impl Ability {
    /// It has a price, in place of a limit of once a fight.
    pub fn is_repeatable(self) -> bool {
        matches!(self, Self::Smite | Self::Frenzy)
    }
}

impl Battle {
    pub fn moves(&self) -> impl Iterator<Item = Action> {
        Action::MOVES.into_iter().filter(|&action| self.allows(action))
    }

    pub fn allows(&self, action: Action) -> bool {
        self.disabled_reason(action).is_none()
    }

    pub fn disabled_reason(&self, action: Action) -> Option<DisabledReason> {
        let Self { matchup, fight, supplies } = self;
        let cost = self.mp_cost(action);
        let unhurt = self.missing_hp(Side::Hero) == 0;
        let too_weak = || fight.hero.hp <= self.frenzy_cost();
        Some(match action {
            _ if supplies.mp < cost => DisabledReason::NeedsMp(cost),
            Action::Ability if matchup.ability.is_none() => DisabledReason::NoAbility,
            Action::Ability if fight.ability_spent => DisabledReason::AbilitySpent,
            Action::Ability if matchup.ability == Some(Ability::Frenzy) && too_weak() => {
                DisabledReason::NeedsHp(self.frenzy_cost() + 1)
            }
            Action::HealthPotion if supplies.health_potions == 0 => DisabledReason::NoPotion,
            Action::MagicPotion if supplies.magic_potions == 0 => DisabledReason::NoPotion,
            Action::Heal | Action::HealthPotion if unhurt => DisabledReason::FullHp,
            Action::MagicPotion if supplies.mp == supplies.max_mp => DisabledReason::FullMp,
            Action::Retreat if fight.retreats >= tuning::MAX_RETREATS => DisabledReason::NoRetreat,
            _ => return None,
        })
    }

    pub fn mp_cost(&self, action: Action) -> u64 {
        match action {
            Action::Heal => tuning::HEAL_MP,
            Action::Fireball => {
                self.with(Property::Kindling, tuning::KINDLING_FIREBALL_MP, tuning::FIREBALL_MP)
            }
            Action::Ability if self.matchup.ability == Some(Ability::Smite) => tuning::SMITE_MP,
            _ => 0,
        }
    }

    /// The blow that a move would strike, if it strikes one.
    pub fn swing(&self, action: Action) -> Option<Swing> {
        let of_attack = |percent| share(self.matchup.hero.attack, percent);
        match action {
            Action::Attack if self.fight.hero.riposte => {
                let vengeful = tuning::VENGEFUL_RIPOSTE_PERCENT;
                let percent = self.with(Property::Vengeful, vengeful, tuning::RIPOSTE_PERCENT);
                Some(self.weapon_swing(BlowKind::Riposte, of_attack(percent)))
            }
            Action::Attack => {
                let armoured = self.matchup.faces(Behaviour::Armoured)
                    && !self.matchup.wields(Property::Piercing);
                let damage = of_attack(if armoured { tuning::ARMOURED_PERCENT } else { 100 });
                let dodge = self.with(Property::TrueAim, 0, dodge_percent(self.matchup.enemy));
                Some(Swing {
                    hit_percent: 100 - dodge,
                    ..self.weapon_swing(BlowKind::Plain, damage)
                })
            }
            Action::Fireball => {
                let guarded = self.fight.enemy.guarding;
                let percent = if guarded {
                    tuning::GUARDED_FIREBALL_PERCENT
                } else {
                    tuning::FIREBALL_PERCENT
                };
                let damage = of_attack(percent);
                Some(Swing { kind: BlowKind::Fireball, damage, hit_percent: 100, guarded })
            }
            Action::Ability => {
                let damage = self.ability_damage(self.matchup.ability?)?;
                Some(self.weapon_swing(BlowKind::Ability, damage))
            }
            _ => None,
        }
    }

    fn ability_damage(&self, ability: Ability) -> Option<u64> {
        let winding_up = self.fight.intent.kind == IntentKind::Heavy;
        let percent = match ability {
            Ability::ShieldBash => tuning::SHIELD_BASH_PERCENT,
            Ability::Backstab if winding_up => tuning::BACKSTAB_OPENING_PERCENT,
            Ability::Backstab => tuning::BACKSTAB_PERCENT,
            Ability::Siphon => tuning::SIPHON_PERCENT,
            Ability::Smite => tuning::SMITE_PERCENT,
            Ability::PinningShot => tuning::PINNING_SHOT_PERCENT,
            Ability::Frenzy => tuning::FRENZY_PERCENT,
            Ability::Flurry => tuning::FLURRY_PERCENT,
            Ability::Envenom => tuning::ENVENOM_PERCENT,
            Ability::Reckoning => tuning::RECKONING_PERCENT,
            Ability::Harvest => tuning::HARVEST_PERCENT,
            Ability::RaiseDead | Ability::Parry => return None,
        };
        let grudge = if ability == Ability::Reckoning {
            self.missing_hp(Side::Hero) * tuning::RECKONING_MISSING_HP_PERCENT / 100
        } else {
            0
        };
        Some(share(self.matchup.hero.attack, percent) + grudge)
    }

    fn weapon_swing(&self, kind: BlowKind, mut damage: u64) -> Swing {
        if self.matchup.wields(Property::Executioner) && self.enemy_is_wounded() {
            damage = share(damage, tuning::EXECUTIONER_PERCENT);
        }
        let guarded = self.fight.enemy.guarding && !self.matchup.wields(Property::Piercing);
        if guarded {
            damage = share(damage, tuning::GUARDED_PERCENT);
        }
        Swing { kind, damage, hit_percent: 100, guarded }
    }

    /// Whether the swing ends the fight if it lands.
    pub fn finishes(&self, swing: Swing) -> bool {
        swing.damage >= self.fight.enemy.hp && !self.enemy_will_rise()
    }

    /// What the hero suffers for landing the swing.
    pub fn recoil(&self, swing: Swing) -> Option<Blow> {
        let (kind, percent) = match self.matchup.behaviour? {
            _ if !swing.uses_weapon() || self.finishes(swing) => return None,
            Behaviour::Duellist if swing.guarded => (BlowKind::Counter, tuning::COUNTER_PERCENT),
            Behaviour::Thorned => (BlowKind::Thorns, tuning::THORNS_PERCENT),
            _ => return None,
        };
        Some(Blow { kind, amount: share(self.matchup.enemy.attack, percent) })
    }

    pub fn missing_hp(&self, side: Side) -> u64 {
        self.matchup.stats(side).hp.saturating_sub(self.fight.hp(side))
    }

    pub fn enemy_is_wounded(&self) -> bool {
        self.fight.enemy.hp * 2 <= self.matchup.enemy.hp
    }

    pub fn enemy_is_enraged(&self) -> bool {
        self.matchup.faces(Behaviour::Berserker) && self.enemy_is_wounded()
    }

    /// What a strike that the enemy readied now would deal.
    pub fn enemy_attack(&self) -> u64 {
        let percent = if self.enemy_is_enraged() { tuning::ENRAGED_PERCENT } else { 100 };
        share(self.matchup.enemy.attack, percent)
    }

    pub fn enemy_will_rise(&self) -> bool {
        self.matchup.faces(Behaviour::Undying) && !self.fight.enemy.recovered
    }

    pub fn guarded_percent(&self) -> u64 {
        self.with(Property::Warding, tuning::WARDING_GUARDED_PERCENT, tuning::GUARDED_PERCENT)
    }

    /// What is left of a blow that meets the hero's guard.
    pub fn through_guard(&self, damage: u64) -> u64 {
        share(damage, self.guarded_percent())
    }

    pub fn lucky_chance(&self) -> u64 {
        self.with(Property::Keen, tuning::KEEN_LUCKY_CHANCE, tuning::LUCKY_CHANCE)
    }

    pub fn heal_amount(&self) -> u64 {
        let percent =
            self.with(Property::Mending, tuning::MENDING_HEAL_PERCENT, tuning::HEAL_PERCENT);
        share(self.matchup.hero.hp, percent).min(self.missing_hp(Side::Hero))
    }

    pub fn smite_heal_amount(&self) -> u64 {
        share(self.matchup.hero.hp, tuning::SMITE_HEAL_PERCENT).min(self.missing_hp(Side::Hero))
    }

    pub fn frenzy_cost(&self) -> u64 {
        share(self.matchup.hero.hp, tuning::FRENZY_HP_PERCENT)
    }

    pub fn parry_damage(&self, turned_back: u64) -> u64 {
        turned_back + share(self.matchup.hero.attack, tuning::PARRY_PERCENT)
    }

    pub fn servant_damage(&self) -> u64 {
        share(self.matchup.hero.attack, tuning::SERVANT_PERCENT)
    }

    pub fn venom_damage(&self) -> u64 {
        share(self.matchup.enemy.hp, tuning::VENOM_PERCENT)
    }

    pub fn bleed_damage(&self) -> u64 {
        share(self.matchup.hero.attack, tuning::BLEED_PERCENT)
    }

    pub fn poison_damage(&self) -> u64 {
        share(self.matchup.enemy.attack, tuning::POISON_PERCENT)
    }

    fn with(&self, property: Property, if_wielded: u64, otherwise: u64) -> u64 {
        if self.matchup.wields(property) { if_wielded } else { otherwise }
    }
}
