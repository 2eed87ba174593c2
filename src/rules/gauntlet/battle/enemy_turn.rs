//! The enemy carries out its intent.

use super::IntentKind;
use super::round::Round;
use crate::rules::codex::Behaviour;
use crate::rules::gauntlet::stats::{dodge_percent, share};
use crate::rules::gauntlet::{BlowKind, Event, MpCause, Remedy, Side, Status, tuning};

impl Round<'_> {
    pub(super) fn enemy_turn(&mut self) {
        self.battle.fight.meter.spend(Side::Enemy);
        self.battle.fight.enemy.guarding = false;
        self.enemy_suffers();
        if !self.is_over() {
            self.enemy_moves();
        }
        if !self.is_over() {
            self.declare_intent();
        }
    }

    fn enemy_suffers(&mut self) {
        if self.battle.fight.enemy.poisoned {
            self.hurt(Side::Enemy, BlowKind::Poison, self.battle.venom_damage());
        }
        if self.battle.fight.enemy.bleed_turns > 0 && !self.is_over() {
            self.battle.fight.enemy.bleed_turns -= 1;
            self.hurt(Side::Enemy, BlowKind::Bleed, self.battle.bleed_damage());
        }
    }

    fn enemy_moves(&mut self) {
        let intent = self.battle.fight.intent;
        let damage = intent.damage.unwrap_or_default();
        match intent.kind {
            IntentKind::Strike => self.enemy_attacks(BlowKind::Plain, damage),
            IntentKind::Heavy => self.enemy_attacks(BlowKind::Heavy, damage),
            IntentKind::Guard => {
                self.battle.fight.enemy.guarding = true;
                self.events.push(Event::Guarded { side: Side::Enemy });
            }
            IntentKind::Mend => {
                let hp = share(self.battle.matchup.enemy.hp, tuning::MEND_PERCENT);
                self.heal(Side::Enemy, Remedy::Spell, hp);
            }
            IntentKind::Stunned => self.events.push(Event::TurnLost { side: Side::Enemy }),
        }
    }

    fn enemy_attacks(&mut self, mut kind: BlowKind, mut damage: u64) {
        let hero = &mut self.battle.fight.hero;
        if std::mem::take(&mut hero.parrying) {
            let returned = self.battle.parry_damage(damage);
            return self.hit(Side::Enemy, BlowKind::Ability, returned, false);
        }
        let guarded = hero.guarding;
        let earns_riposte = guarded && !std::mem::replace(&mut hero.riposte, true);

        if self.dice.chance(dodge_percent(self.battle.matchup.hero)) {
            self.events.push(Event::Dodged { by: Side::Enemy, kind, side: Side::Hero });
        } else {
            // Luck does not strike before the hero has had a turn.
            let can_be_lucky = kind == BlowKind::Plain && self.battle.fight.turns > 0;
            if can_be_lucky && self.dice.chance(tuning::LUCKY_CHANCE) {
                (kind, damage) = (BlowKind::Lucky, share(damage, tuning::LUCKY_PERCENT));
            }
            if guarded {
                damage = self.battle.through_guard(damage);
            }
            self.hit(Side::Hero, kind, damage, guarded);
            if !guarded && !self.is_over() {
                self.press_advantage(damage);
            }
        }
        if earns_riposte && !self.is_over() {
            self.announce(Side::Hero, Status::RiposteReady);
        }
    }

    /// What a behaviour adds to a blow that met no guard.
    fn press_advantage(&mut self, damage: u64) {
        match self.battle.matchup.behaviour {
            Some(Behaviour::Poisoner) => {
                let turns = &mut self.battle.fight.hero.poison_turns;
                if std::mem::replace(turns, tuning::POISON_TURNS) == 0 {
                    self.announce(Side::Hero, Status::Poisoned);
                }
            }
            Some(Behaviour::Leech) => {
                self.heal(Side::Enemy, Remedy::Drain, share(damage, tuning::LEECH_PERCENT));
            }
            Some(Behaviour::Hexer) => self.lose_mp(MpCause::Stolen, tuning::HEX_MP),
            _ => {}
        }
    }
}
