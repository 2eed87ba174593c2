//! A round of `advanced` or `party`: all choose, shields go up, the heroes act, and then the foes.

use super::tuning::*;
use super::{Action, Deed, DeedKind, Die, DieRole, Duel, Event, Seat, Team};
use crate::rules::dice::{Dice, Seed};

/// What a fighter has settled on, before anyone acts.
struct Plan {
    by: Seat,
    action: Action,
    /// The roll that decided it, for a foe.
    choice: Option<Die>,
    dice: Dice,
}

impl Duel {
    /// Nothing is rolled until every standing hero has an order.
    pub(super) fn order(&mut self, action: Action, seed: &Seed, events: &mut Vec<Event>) {
        if self.heroes.get(self.turn + 1).is_some_and(|next| next.is_standing()) {
            self.held = Some(action);
            self.turn += 1;
            return;
        }
        self.begin_round(events);
        let orders = self.held.take().map(|held| (0, held)).into_iter();
        let heroes = orders.chain([(self.turn, action)]).map(|(index, action)| {
            let by = Seat::hero(index);
            Plan { by, action, choice: None, dice: self.dice_of(by, seed) }
        });
        let foes = (0..self.foes.len()).map(Seat::foe).filter(|foe| self.at(*foe).is_standing());
        let mut plans: Vec<_> = heroes.chain(foes.map(|foe| self.plan_of(foe, seed))).collect();
        plans.sort_by_key(|plan| plan.action != Action::Block {});
        for plan in plans {
            if let Some(deed) = self.carry_out(plan) {
                self.record(deed, events);
            }
        }
        self.end_round(events);
    }

    fn plan_of(&self, foe: Seat, seed: &Seed) -> Plan {
        let mut dice = self.dice_of(foe, seed);
        let choice = Die::roll(DieRole::Choice, CHOICE_DIE, &mut dice);
        let blocks_up_to = CHOICE_DIE * (100 - self.at(foe).attack_percent()) / 100;
        let action = if choice.face <= blocks_up_to {
            Action::Block {}
        } else {
            Action::Attack { target: Some((choice.face as usize - 1) % self.heroes.len()) }
        };
        Plan { by: foe, action, choice: Some(choice), dice }
    }

    /// Nothing comes of it, and nothing is spent, if the fighter or all its enemies have fallen.
    fn carry_out(&mut self, Plan { by, action, choice, mut dice }: Plan) -> Option<Deed> {
        let enemies = if by.team == Team::Hero { Team::Foe } else { Team::Hero };
        if !self.at(by).is_standing() || self.standing(enemies, None).is_none() {
            return None;
        }
        let mut deed = match action {
            Action::Attack { target } => {
                self.attack(by, self.standing(enemies, target)?, &mut dice)
            }
            Action::Fireball { target } => self.fireball(by, self.standing(enemies, target)?),
            Action::Heal { target } => self.heal(by, target.map_or(by, Seat::hero)),
            Action::HealthPotion {} => {
                let hero = self.at_mut(by);
                let gain = hero.max_hp - hero.hp;
                (hero.hp, hero.health_potions) = (hero.max_hp, hero.health_potions - 1);
                Deed::new(DeedKind::HealthPotion, by, by, gain)
            }
            Action::MagicPotion {} => {
                let hero = self.at_mut(by);
                let gain = hero.max_mp - hero.mp;
                (hero.mp, hero.magic_potions) = (hero.max_mp, hero.magic_potions - 1);
                Deed::new(DeedKind::MagicPotion, by, by, gain)
            }
            Action::Block {} => Deed::new(DeedKind::Block, by, by, 0),
            _ => return None,
        };
        deed.dice.splice(..0, choice);
        Some(deed)
    }

    fn is_blocking(&self, seat: Seat) -> bool {
        self.deeds.iter().any(|deed| deed.by == seat && deed.kind == DeedKind::Block)
    }

    fn attack(&mut self, by: Seat, on: Seat, dice: &mut Dice) -> Deed {
        let luck = Die::roll(DieRole::Luck, LUCK_DIE, dice);
        let (lucky, is_blocked) = (luck.face == LUCK_DIE, self.is_blocking(on));
        let riposte = std::mem::take(&mut self.at_mut(by).riposte);
        let sides = self.at(by).strength * if lucky { 2 } else { 1 };
        let strength = Die {
            plus: if riposte { RIPOSTE_BONUS } else { 0 },
            ..Die::roll(DieRole::Strength, sides, dice)
        };
        let defence = Die {
            times: if is_blocked { 2 } else { 1 },
            ..Die::roll(DieRole::Defence, self.at(on).defence, dice)
        };
        let damage = strength.total().saturating_sub(defence.total());
        let kind = match (damage, is_blocked) {
            (0, true) => DeedKind::Parry,
            (0, false) => DeedKind::Glance,
            _ => DeedKind::Hit,
        };
        self.at_mut(on).riposte |= kind == DeedKind::Parry;
        let dice = vec![luck, strength, defence];
        Deed { dice, lucky, riposte, ..Deed::new(kind, by, on, damage) }
    }

    fn fireball(&mut self, by: Seat, on: Seat) -> Deed {
        self.at_mut(by).mp -= FIREBALL_COST;
        let damage = if self.is_blocking(on) { BLOCKED_FIREBALL_DAMAGE } else { FIREBALL_DAMAGE };
        Deed::new(DeedKind::Fireball, by, on, damage)
    }

    /// It costs nothing if the ally has already made it needless.
    fn heal(&mut self, by: Seat, on: Seat) -> Deed {
        let patient = self.at_mut(on);
        let gain = HEAL_HP.min(patient.max_hp - patient.hp);
        patient.hp += gain;
        if gain > 0 {
            self.at_mut(by).mp -= HEAL_COST;
        }
        Deed::new(DeedKind::Heal, by, on, gain)
    }
}
