//! A battle in motion: whose turn it is, and every change to HP and MP.

use super::Battle;
use crate::rules::dice::Dice;
use crate::rules::gauntlet::stats::share;
use crate::rules::gauntlet::tuning::UNDYING_PERCENT;
use crate::rules::gauntlet::{BlowKind, Event, MpCause, Remedy, Side, Status};

/// Everything between one choice of the player's and the next.
pub(super) struct Round<'a> {
    pub battle: &'a mut Battle,
    pub dice: &'a mut Dice,
    pub events: &'a mut Vec<Event>,
}

impl Round<'_> {
    pub fn run_to_next_choice(&mut self) {
        while !self.is_over() {
            match self.battle.fight.meter.advance() {
                Side::Enemy => self.enemy_turn(),
                Side::Hero => return self.begin_hero_turn(),
            }
        }
    }

    pub fn is_over(&self) -> bool {
        self.battle.fight.winner().is_some()
    }

    pub fn hit(&mut self, side: Side, kind: BlowKind, amount: u64, guarded: bool) {
        let hp = self.set_hp(side, self.battle.fight.hp(side).saturating_sub(amount));
        self.events.push(Event::Hit { by: side.other(), kind, guarded, side, amount, hp });
        self.rise_if_undying();
    }

    pub fn hurt(&mut self, side: Side, kind: BlowKind, amount: u64) {
        let hp = self.set_hp(side, self.battle.fight.hp(side).saturating_sub(amount));
        self.events.push(Event::Hurt { kind, side, amount, hp });
        self.rise_if_undying();
    }

    pub fn heal(&mut self, side: Side, source: Remedy, most: u64) {
        let amount = most.min(self.battle.missing_hp(side));
        if amount > 0 {
            let hp = self.set_hp(side, self.battle.fight.hp(side) + amount);
            self.events.push(Event::Healed { source, side, amount, hp });
        }
    }

    pub fn gain_mp(&mut self, cause: MpCause, most: u64) {
        self.events.extend(self.battle.supplies.gain_mp(cause, most));
    }

    pub fn lose_mp(&mut self, cause: MpCause, most: u64) {
        self.events.extend(self.battle.supplies.lose_mp(cause, most));
    }

    pub fn announce(&mut self, side: Side, status: Status) {
        self.events.push(Event::StatusGained { side, status });
    }

    fn set_hp(&mut self, side: Side, hp: u64) -> u64 {
        match side {
            Side::Hero => self.battle.fight.hero.hp = hp,
            Side::Enemy => self.battle.fight.enemy.hp = hp,
        }
        hp
    }

    fn rise_if_undying(&mut self) {
        if self.battle.fight.enemy.hp == 0 && self.battle.enemy_will_rise() {
            self.battle.fight.enemy.recovered = true;
            let hp = share(self.battle.matchup.enemy.hp, UNDYING_PERCENT);
            self.heal(Side::Enemy, Remedy::Revival, hp);
        }
    }
}
