//! What a move would lead to, found by playing it on a copy of the battle. The copy has no dice:
//! the hero does not dodge, and nothing else happens unless it is certain.

use super::round::{Rolls, Round};
use super::{Active, Battle, BattleEvent, Side};

/// What the meter and the intent show of the time until the hero's next turn.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub enemy_turns: usize,
    /// The damage of the intent, if it comes in that time.
    pub shown: Option<u64>,
    /// That blow came with a warning.
    pub heavy: bool,
}

impl Outlook {
    pub fn may_be_attacked(self) -> bool {
        self.shown.is_some() || self.enemy_turns > 1
    }
}

/// Whether the enemy's first plain blow is a lucky strike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Luck {
    Ordinary,
    Bad,
}

/// The events of a move whose blow lands.
pub struct Forecast {
    /// Of the move itself.
    pub during: Vec<BattleEvent>,
    /// From then until the hero's next choice.
    pub after: Vec<BattleEvent>,
}

const LANDING: Rolls = Rolls::Assumed { hero_hits: true, enemy_lucky_once: false };

impl Battle<'_> {
    pub fn outlook(&self) -> Outlook {
        let Self { fight, .. } = self;
        let enemy_turns = fight.meter.order().skip(1).take_while(|&it| it == Side::Enemy).count();
        let shown = fight.intent.damage.filter(|_| enemy_turns > 0);
        let heavy = shown.is_some() && fight.intent.kind.as_move().warning.is_some();
        Outlook { enemy_turns, shown, heavy }
    }

    pub(super) fn forecast(&self, chosen: Active) -> Forecast {
        let (mut copy, mut during, mut after) = (self.clone(), Vec::new(), Vec::new());
        if Round::new(&mut copy, LANDING, Some(&mut during)).hero_moves(chosen) {
            Round::new(&mut copy, LANDING, Some(&mut after)).run_to_next_choice();
        }
        Forecast { during, after }
    }

    /// Whether the move itself wins the fight, if its blow lands.
    pub fn may_win_with(&self, chosen: Active) -> bool {
        let mut copy = self.clone();
        Round::new(&mut copy, LANDING, None).hero_moves(chosen);
        copy.fight.winner() == Some(Side::Hero)
    }

    /// Whether the hero lives to choose again, or wins, be the move's blow dodged or not.
    pub fn survives(&self, chosen: Active, luck: Luck) -> bool {
        let lives = |hero_hits| {
            let mut copy = self.clone();
            let rolls = Rolls::Assumed { hero_hits, enemy_lucky_once: luck == Luck::Bad };
            Round::new(&mut copy, rolls, None).play(chosen);
            copy.fight.hero.hp > 0
        };
        lives(false) && (!self.aimed(chosen).is_some_and(|swing| swing.dodgeable) || lives(true))
    }
}

impl Forecast {
    /// The HP that the move gives the hero before any blow.
    pub fn healing(&self) -> u64 {
        let healed = |event: &BattleEvent| match *event {
            BattleEvent::Healed { side: Side::Hero, amount, .. } => amount,
            _ => 0,
        };
        self.during.iter().take_while(|event| !is_heros_hit(event)).map(healed).sum()
    }

    pub fn mp_gained(&self) -> u64 {
        let gained = |event: &BattleEvent| match *event {
            BattleEvent::MpChanged { change, .. } => change.max(0).unsigned_abs(),
            _ => 0,
        };
        self.during.iter().map(gained).sum()
    }

    /// What the hero suffers for landing the blow.
    pub fn recoil(&self) -> u64 {
        let suffered = |event: &BattleEvent| match *event {
            BattleEvent::Hit { side: Side::Hero, amount, .. }
            | BattleEvent::Hurt { side: Side::Hero, amount, .. } => amount,
            _ => 0,
        };
        self.during.iter().skip_while(|event| !is_heros_hit(event)).map(suffered).sum()
    }
}

fn is_heros_hit(event: &BattleEvent) -> bool {
    matches!(event, BattleEvent::Hit { by: Side::Hero, .. })
}
