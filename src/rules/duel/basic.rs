//! A round of `basic`: the hero swings, and then the foe.

use super::tuning::{AIM_DIE, DAMAGE_DIE, FOE_SWING, HERO_SWING, Swing};
use super::{Deed, DeedKind, Die, DieRole, Duel, Event, Seat};
use crate::rules::dice::{Dice, Seed};

impl Duel {
    pub(super) fn trade_swings(&mut self, seed: &Seed, events: &mut Vec<Event>) {
        self.begin_round(events);
        let (hero, foe) = (Seat::hero(0), Seat::foe(0));
        for (by, on, manner) in [(hero, foe, HERO_SWING), (foe, hero, FOE_SWING)] {
            if self.at(by).is_standing() {
                self.record(swing(by, on, manner, &mut self.dice_of(by, seed)), events);
            }
        }
        self.end_round(events);
    }
}

fn swing(by: Seat, on: Seat, manner: Swing, dice: &mut Dice) -> Deed {
    let aim = Die::roll(DieRole::Aim, AIM_DIE, dice);
    if aim.face <= manner.misses_up_to {
        return Deed { dice: vec![aim], ..Deed::new(DeedKind::Miss, by, on, 0) };
    }
    let damage = Die { plus: manner.bonus, ..Die::roll(DieRole::Damage, DAMAGE_DIE, dice) };
    Deed { dice: vec![aim, damage], ..Deed::new(DeedKind::Hit, by, on, damage.total()) }
}
