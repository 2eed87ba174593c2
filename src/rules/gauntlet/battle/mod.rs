//! One fight. It knows nothing of names, loot or the Codex, and is cheap to copy, so the buttons
//! and the bots work out their forecasts with the very rules that decide the outcome.

mod enemy_turn;
mod forecast;
mod hero_turn;
mod intent;
mod round;
mod threat;

use serde::{Deserialize, Serialize};

pub use self::forecast::{DisabledReason, Swing};
pub use self::intent::{Intent, IntentKind};
use self::round::Round;
pub use self::threat::Threat;
use super::enemy::{Enemy, Pattern};
use super::hero::Hero;
use super::meter::Meter;
use super::stats::share;
use super::tuning::{PINNED_SLOWER_PERCENT, RETREAT_PENALTY_PERCENT, SWIFT_METER_PERCENT};
use super::{Action, Event, Side, Supplies};
use crate::rules::codex::{Ability, Behaviour, Property, Stats};
use crate::rules::dice::Dice;

#[derive(Clone, Copy)]
pub struct Battle {
    pub matchup: Matchup,
    pub fight: Fight,
    pub supplies: Supplies,
}

/// What the two sides bring to a fight. Stats include the weapons'.
#[derive(Clone, Copy)]
pub struct Matchup {
    pub hero: Stats,
    pub enemy: Stats,
    pub ability: Option<Ability>,
    pub behaviour: Option<Behaviour>,
    pub pattern: Option<Pattern>,
    properties: [bool; Property::ALL.len()],
}

/// What changes as a fight goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub retreats: u32,
    /// The hero's choices, over all attempts.
    pub turns: u32,
    pub ability_spent: bool,
    pub meter: Meter,
    pub intent: Intent,
    pub hero: HeroCondition,
    pub enemy: EnemyCondition,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroCondition {
    pub hp: u64,
    pub guarding: bool,
    pub riposte: bool,
    pub parrying: bool,
    pub served: bool,
    pub poison_turns: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnemyCondition {
    pub hp: u64,
    pub guarding: bool,
    pub poisoned: bool,
    pub slowed: bool,
    pub bleed_turns: u8,
    /// A healer has mended, or the undying has risen.
    pub recovered: bool,
    /// An elite's place in its pattern.
    pub beat: u8,
}

impl Matchup {
    pub fn new(hero: &Hero, enemy: &Enemy) -> Self {
        Self {
            hero: hero.total_stats(),
            enemy: enemy.total_stats(),
            ability: hero.ability,
            behaviour: enemy.behaviour,
            pattern: enemy.pattern,
            properties: Property::ALL.map(|property| hero.weapon.properties.contains(&property)),
        }
    }

    pub fn wields(&self, property: Property) -> bool {
        self.properties[property as usize]
    }

    pub fn faces(&self, behaviour: Behaviour) -> bool {
        self.behaviour == Some(behaviour)
    }

    pub fn stats(&self, side: Side) -> Stats {
        match side {
            Side::Hero => self.hero,
            Side::Enemy => self.enemy,
        }
    }

    /// The hero's HP at the start of the attempt that follows this many retreats.
    pub fn starting_hp(&self, retreats: u32) -> u64 {
        let penalty = RETREAT_PENALTY_PERCENT * u64::from(retreats.saturating_sub(1));
        share(self.hero.hp, 100 - penalty)
    }
}

impl Fight {
    /// An attempt before its first tick.
    pub fn new(matchup: &Matchup, retreats: u32) -> Self {
        let mut meter = Meter::new(matchup.hero.speed, matchup.enemy.speed);
        if matchup.wields(Property::Swift) {
            meter.give_head_start(Side::Hero, SWIFT_METER_PERCENT);
        }
        Self {
            retreats,
            turns: 0,
            ability_spent: false,
            meter,
            intent: Intent::harmless(IntentKind::Guard),
            hero: HeroCondition { hp: matchup.starting_hp(retreats), ..Default::default() },
            enemy: EnemyCondition { hp: matchup.enemy.hp, ..Default::default() },
        }
    }

    pub fn hp(&self, side: Side) -> u64 {
        match side {
            Side::Hero => self.hero.hp,
            Side::Enemy => self.enemy.hp,
        }
    }

    pub fn winner(&self) -> Option<Side> {
        match (self.hero.hp, self.enemy.hp) {
            (0, _) => Some(Side::Enemy),
            (_, 0) => Some(Side::Hero),
            _ => None,
        }
    }
}

impl Battle {
    /// Plays a new attempt up to the hero's first choice.
    pub fn open(&mut self, dice: &mut Dice, events: &mut Vec<Event>) {
        let mut round = Round { battle: self, dice, events };
        round.declare_intent();
        round.run_to_next_choice();
    }

    /// Plays a move that nothing hinders, and all that follows it up to the hero's next choice. A
    /// retreat stops at the new attempt, which is opened with dice of its own.
    pub fn play(&mut self, action: Action, dice: &mut Dice, events: &mut Vec<Event>) {
        self.fight.turns = self.fight.turns.saturating_add(1);
        Round { battle: self, dice, events }.hero_moves(action);
    }

    /// Brings the meter up to date after a change of speed.
    pub fn retime(&mut self) {
        let slower = if self.fight.enemy.slowed { PINNED_SLOWER_PERCENT } else { 0 };
        let enemy_speed = share(self.matchup.enemy.speed, 100 - slower);
        self.fight.meter.set_speeds(self.matchup.hero.speed, enemy_speed);
    }
}
