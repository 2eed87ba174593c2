//! The Gauntlet: pick a hero, fight an endless line of enemies, take loot, and die for good.
//!
//! `run` leads from fight to fight, `battle` plays each one, and `present` puts both into words.

mod access;
mod achievements;
mod action;
pub(super) mod battle;
mod enemy;
mod event;
pub(super) mod hero;
mod marks;
mod meter;
mod pool;
mod present;
mod run;
pub(super) mod stats;
mod streams;
#[cfg(test)]
mod tests;
pub mod tuning;
pub mod view;
mod weapon;

use serde::{Deserialize, Serialize};

pub use self::action::{Action, Boon};
use self::battle::{Battle, Fight, Matchup};
pub use self::battle::{Intent, IntentKind};
use self::enemy::Enemy;
pub use self::enemy::Pattern;
pub use self::event::{
    Blow, BlowKind, Event, FighterSnapshot, MpCause, Remedy, Status, WeaponSnapshot,
};
use self::hero::Hero;
pub use self::hero::Supplies;
pub use self::meter::Side;
pub use self::view::{Phase, View};
pub use self::weapon::Rarity;
use self::weapon::Weapon;
use super::codex::Stats;
use super::game::{
    Access, Achievement, Caption, Game, ReadContext, Refusal, RunContext, Setup, Summary, Unlock,
};

/// One run. All of it is public knowledge: nothing is rolled before the player may see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauntlet {
    access: Access,
    /// Premium was lost while the run was beyond the free limits.
    waiting: bool,
    stage: Stage,
    fight_number: u32,
    wins: u32,
    hero: Hero,
    /// This and `fight` are kept after a win, until the next fight replaces them.
    enemy: Enemy,
    fight: Fight,
    best_blow: Option<RecordBlow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Fight,
    Victory(Spoils),
    Camp,
    Dead(Blow),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Spoils {
    xp: u64,
    before_level_up: Option<Stats>,
    loot: Weapon,
    camp_follows: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct RecordBlow {
    blow: Blow,
    enemy: String,
    fight: u32,
}

impl Game for Gauntlet {
    const SLUG: &'static str = "gauntlet";
    const FORMAT: i16 = 1;
    const RULESETS: &'static [()] = &[()];
    const VARIANTS: &'static [&'static str] = &["standard", "daily", "challenge"];
    const HAS_PAYWALL: bool = true;

    type Ruleset = ();
    type Action = Action;
    type Event = Event;
    type View = View;

    fn start(setup: &Setup, world: RunContext) -> Result<(Self, Vec<Event>), Refusal> {
        let mut run = Self::new(setup, world)?;
        let mut events = Vec::new();
        run.open_attempt(world, &mut events);
        Ok((run, events))
    }

    fn apply(&mut self, &action: &Action, world: RunContext) -> Result<Vec<Event>, Refusal> {
        self.check(action)?;
        let mut events = Vec::new();
        match action {
            Action::Take | Action::Keep => self.choose_loot(action, world, &mut events),
            Action::Boon { boon } => self.choose_boon(boon, world, &mut events),
            _ => self.make_move(action, world, &mut events),
        }
        Ok(events)
    }

    fn change_access(&mut self, access: Access, world: RunContext) -> Vec<Event> {
        let mut events = Vec::new();
        if access != self.access && self.phase() != Phase::Dead {
            self.switch_access(access, world, &mut events);
        }
        events
    }

    fn actions(&self, _: ReadContext) -> Vec<Action> {
        match self.phase() {
            Phase::Fight => self.battle().moves().collect(),
            Phase::Victory => Action::LOOT.to_vec(),
            Phase::Camp => Boon::ALL.map(|boon| Action::Boon { boon }).to_vec(),
            Phase::Dead | Phase::Waiting => Vec::new(),
        }
    }

    fn describe(&self, &action: &Action, ReadContext { codex, .. }: ReadContext) -> Caption {
        present::caption(self, action, codex)
    }

    fn narrate(&self, event: &Event, ReadContext { codex, .. }: ReadContext) -> Option<String> {
        present::narrate(self, event, codex)
    }

    fn view(&self, ReadContext { codex, .. }: ReadContext) -> View {
        present::view(self, codex)
    }

    fn achievements() -> Vec<Achievement> {
        achievements::AWARDS.iter().map(|award| award.achievement).collect()
    }

    fn unlocks(&self, events: &[Event]) -> Vec<Unlock> {
        marks::earned(self, events)
    }

    fn summary(&self, ReadContext { codex, .. }: ReadContext) -> Summary {
        present::summary(self, codex)
    }

    fn progress(&self) -> u32 {
        self.wins
    }

    fn score(&self) -> Option<u64> {
        (self.phase() == Phase::Dead).then(|| self.score_so_far())
    }
}

impl Gauntlet {
    pub fn phase(&self) -> Phase {
        match self.stage {
            _ if self.waiting => Phase::Waiting,
            Stage::Fight => Phase::Fight,
            Stage::Victory(_) => Phase::Victory,
            Stage::Camp => Phase::Camp,
            Stage::Dead(_) => Phase::Dead,
        }
    }

    pub(super) fn hero(&self) -> &Hero {
        &self.hero
    }

    /// The hero as taking the loot on offer would leave them.
    pub(super) fn hero_with_loot(&self) -> Option<Hero> {
        let Stage::Victory(spoils) = &self.stage else { return None };
        Some(Hero { weapon: spoils.loot.clone(), ..self.hero.clone() })
    }

    pub(super) fn battle(&self) -> Battle {
        let matchup = Matchup::new(&self.hero, &self.enemy);
        Battle { matchup, fight: self.fight, supplies: self.hero.supplies }
    }

    fn store(&mut self, battle: Battle) {
        (self.fight, self.hero.supplies) = (battle.fight, battle.supplies);
    }

    fn score_parts(&self) -> [(&'static str, u64); 6] {
        let hero = &self.hero;
        [
            ("Level", hero.level.into()),
            ("Wins", self.wins.into()),
            ("XP", hero.xp),
            ("Hero's stats", hero.stats.sum()),
            ("Weapon's stats", hero.weapon.stats.sum()),
            ("Weapon's level", hero.weapon.level.into()),
        ]
    }

    fn score_so_far(&self) -> u64 {
        self.score_parts().iter().map(|(_, value)| value).sum()
    }

    fn check(&self, action: Action) -> Result<(), Refusal> {
        let cause = match self.phase() {
            Phase::Waiting => {
                let cause = "This hero is beyond the free limits, and waits for premium to return.";
                return Err(Refusal::Locked(cause.to_owned()));
            }
            Phase::Fight if Action::MOVES.contains(&action) => {
                let battle = self.battle();
                let Some(disabled_reason) = battle.disabled_reason(action) else { return Ok(()) };
                return Err(Refusal::Illegal(present::refusal(&battle, action, disabled_reason)));
            }
            Phase::Victory if Action::LOOT.contains(&action) => return Ok(()),
            Phase::Camp if matches!(action, Action::Boon { .. }) => return Ok(()),
            Phase::Fight => "Win this fight first.",
            Phase::Victory => "Take the new weapon or keep your own first.",
            Phase::Camp => "Choose a boon first.",
            Phase::Dead => "This hero has fallen, and the run is over.",
        };
        Err(Refusal::Illegal(cause.to_owned()))
    }
}
