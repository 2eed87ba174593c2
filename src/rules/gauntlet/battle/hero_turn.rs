//! The hero carries out the player's choice.

use super::round::Round;
use super::{Fight, Intent, IntentKind, Swing};
use crate::rules::codex::{Ability, Property};
use crate::rules::gauntlet::stats::share;
use crate::rules::gauntlet::{Action, BlowKind, Event, MpCause, Remedy, Side, Status, tuning};

impl Round<'_> {
    pub(super) fn begin_hero_turn(&mut self) {
        let hero = &mut self.battle.fight.hero;
        (hero.guarding, hero.parrying) = (false, false);
        if hero.poison_turns > 0 {
            hero.poison_turns -= 1;
            self.hurt(Side::Hero, BlowKind::Poison, self.battle.poison_damage());
        }
        if self.battle.fight.hero.served && !self.is_over() {
            self.hit(Side::Enemy, BlowKind::Servant, self.battle.servant_damage(), false);
        }
    }

    pub(super) fn hero_moves(&mut self, action: Action) {
        let ability = self.battle.matchup.ability.filter(|_| action == Action::Ability);
        // Worked out before anything is paid, so that it is the blow that the button promised.
        let swing = self.battle.swing(action);
        let keeps_turn = action == Action::MagicPotion || ability == Some(Ability::Flurry);
        if !keeps_turn {
            self.battle.fight.meter.spend(Side::Hero);
        }
        self.lose_mp(MpCause::Spent, self.battle.mp_cost(action));

        match (action, ability) {
            (_, Some(ability)) => self.use_ability(ability, swing),
            (Action::Retreat, _) => return self.retreat(),
            (Action::Guard, _) => {
                self.battle.fight.hero.guarding = true;
                self.events.push(Event::Guarded { side: Side::Hero });
            }
            (Action::Heal, _) => self.recover(Remedy::Spell, self.battle.heal_amount()),
            (Action::HealthPotion, _) => {
                self.battle.supplies.health_potions -= 1;
                self.recover(Remedy::Potion, self.battle.matchup.hero.hp);
            }
            (Action::MagicPotion, _) => {
                self.battle.supplies.magic_potions -= 1;
                self.gain_mp(MpCause::Potion, self.battle.supplies.max_mp);
            }
            _ => swing.into_iter().for_each(|swing| self.strike(swing)),
        }
        if !keeps_turn {
            self.run_to_next_choice();
        }
    }

    fn recover(&mut self, source: Remedy, most: u64) {
        self.battle.fight.hero.poison_turns = 0;
        self.heal(Side::Hero, source, most);
    }

    fn retreat(&mut self) {
        let Fight { retreats, turns, ability_spent, .. } = self.battle.fight;
        let fresh = Fight::new(&self.battle.matchup, retreats + 1);
        self.battle.fight = Fight { turns, ability_spent, ..fresh };
        self.events.push(Event::Retreated { retreats_left: tuning::MAX_RETREATS - fresh.retreats });
    }

    fn use_ability(&mut self, ability: Ability, swing: Option<Swing>) {
        self.events.push(Event::AbilityUsed { ability });
        self.battle.fight.ability_spent = !ability.is_repeatable();
        // What the hero pays or gains comes before the blow, which may end the fight.
        match ability {
            Ability::Frenzy => {
                self.hurt(Side::Hero, BlowKind::Sacrifice, self.battle.frenzy_cost())
            }
            Ability::Siphon => self.gain_mp(MpCause::Siphoned, tuning::SIPHON_MP),
            Ability::Smite => self.heal(Side::Hero, Remedy::Spell, self.battle.smite_heal_amount()),
            _ => {}
        }
        if let Some(swing) = swing {
            self.strike(swing);
        }
        if !self.is_over() {
            self.leave_mark(ability);
        }
    }

    /// What an ability leaves behind it.
    fn leave_mark(&mut self, ability: Ability) {
        let fight = &mut self.battle.fight;
        let (flag, side, status) = match ability {
            Ability::ShieldBash => return self.stun(),
            Ability::PinningShot => (&mut fight.enemy.slowed, Side::Enemy, Status::Slowed),
            Ability::Envenom => (&mut fight.enemy.poisoned, Side::Enemy, Status::Poisoned),
            Ability::RaiseDead => (&mut fight.hero.served, Side::Hero, Status::Served),
            Ability::Parry => (&mut fight.hero.parrying, Side::Hero, Status::Parrying),
            _ => return,
        };
        *flag = true;
        self.battle.retime();
        self.announce(side, status);
    }

    fn strike(&mut self, mut swing: Swing) {
        if swing.kind == BlowKind::Riposte {
            self.battle.fight.hero.riposte = false;
        }
        if !self.dice.chance(swing.hit_percent) {
            let dodge = Event::Dodged { by: Side::Hero, kind: swing.kind, side: Side::Enemy };
            return self.events.push(dodge);
        }
        if swing.kind == BlowKind::Plain && self.dice.chance(self.battle.lucky_chance()) {
            swing.kind = BlowKind::Lucky;
            swing.damage = share(swing.damage, tuning::LUCKY_PERCENT);
        }
        let recoil = self.battle.recoil(swing);
        self.hit(Side::Enemy, swing.kind, swing.damage, swing.guarded);
        if swing.uses_weapon() && !self.is_over() {
            self.apply_properties(swing.damage);
        }
        match recoil {
            Some(blow) if blow.kind == BlowKind::Counter => {
                self.hit(Side::Hero, blow.kind, blow.amount, false);
            }
            Some(blow) => self.hurt(Side::Hero, blow.kind, blow.amount),
            None => {}
        }
    }

    fn apply_properties(&mut self, damage: u64) {
        let matchup = self.battle.matchup;
        if matchup.wields(Property::LifeSteal) {
            self.heal(Side::Hero, Remedy::Drain, share(damage, tuning::LIFE_STEAL_PERCENT));
        }
        if matchup.wields(Property::Bleed) {
            let turns = &mut self.battle.fight.enemy.bleed_turns;
            if std::mem::replace(turns, tuning::BLEED_TURNS) == 0 {
                self.announce(Side::Enemy, Status::Bleeding);
            }
        }
        if matchup.wields(Property::Stun) && self.dice.chance(tuning::STUN_CHANCE) {
            self.stun();
        }
    }

    fn stun(&mut self) {
        if self.battle.fight.intent.kind != IntentKind::Stunned {
            self.announce(Side::Enemy, Status::Stunned);
            self.show(Intent::harmless(IntentKind::Stunned));
        }
    }
}
