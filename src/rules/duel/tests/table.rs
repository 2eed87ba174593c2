//! A duel with its seed, for tests to set up and play.

use crate::rules::codex::Codex;
use crate::rules::dice::Seed;
use crate::rules::duel::{Action, Deed, Duel, Event, Seat};
use crate::rules::game::{Access, Game, Refusal, RunContext, Setup, Unlock};

pub const ATTACK: Action = Action::Attack { target: None };
pub const BLOCK: Action = Action::Block {};
pub const FIREBALL: Action = Action::Fireball { target: None };
pub const HEAL: Action = Action::Heal { target: None };

pub fn setup(variant: &str, hero: &str) -> Setup {
    Setup { hero: Some(hero.into()), ..Setup::new(variant, Access::Premium) }
}

pub struct Table {
    pub duel: Duel,
    pub seed: Seed,
    pub codex: Codex,
}

impl Table {
    pub fn open(setup: &Setup, seed: u64) -> Result<Self, Refusal> {
        let (seed, codex) = (Seed::numbered(0, seed), Codex::new(Vec::new()));
        let (duel, _) =
            Duel::start(setup, RunContext { seed: &seed, codex: &codex, ruleset: &() })?;
        Ok(Self { duel, seed, codex })
    }

    pub fn new(variant: &str, seed: u64) -> Self {
        Self::open(&setup(variant, ""), seed).unwrap()
    }

    /// Nobody can fall for a long while, and the foes are above half their HP.
    pub fn sturdy(variant: &str, seed: u64) -> Self {
        let mut table = Self::new(variant, seed);
        for fighter in table.duel.heroes.iter_mut().chain(&mut table.duel.foes) {
            (fighter.hp, fighter.max_hp) = (1_000_000, 1_000_000);
        }
        table
    }

    pub fn attempt(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        self.duel.apply(&action, RunContext { seed: &self.seed, codex: &self.codex, ruleset: &() })
    }

    #[track_caller]
    pub fn play(&mut self, action: Action) -> Vec<Event> {
        self.attempt(action).unwrap()
    }

    pub fn actions(&self) -> Vec<Action> {
        self.duel.actions(crate::rules::game::ReadContext { codex: &self.codex, ruleset: &() })
    }

    #[track_caller]
    pub fn refuses(&mut self, action: Action, reason: &str) {
        let before = self.duel.clone();
        let refusal = self.attempt(action).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
        assert!(!self.actions().contains(&action));
        assert_eq!(self.duel, before);
    }

    /// What this fighter did in the last round.
    #[track_caller]
    pub fn deed(&self, by: Seat) -> Deed {
        self.duel.deeds.iter().find(|deed| deed.by == by).unwrap().clone()
    }

    /// Wins an `advanced` fight at once, leaving the hero 1 MP.
    pub fn win(&mut self) -> Vec<Event> {
        (self.duel.foes[0].hp, self.duel.heroes[0].mp) = (1, 8);
        self.play(FIREBALL)
    }

    pub fn earns(&self, events: &[Event], slug: &'static str) -> bool {
        self.duel.unlocks(events).contains(&Unlock::Achieved(slug))
    }
}

/// Within four standard deviations of `percent`.
#[track_caller]
pub fn assert_rate<T>(trials: &[T], percent: f64, is_hit: impl Fn(&T) -> bool) {
    let (count, chance) = (trials.len() as f64, percent / 100.0);
    let seen = trials.iter().filter(|trial| is_hit(trial)).count() as f64 / count;
    let tolerance = 4.0 * (chance * (1.0 - chance) / count).sqrt();
    assert!(tolerance < 0.03, "{count} trials are too few");
    assert!((seen - chance).abs() <= tolerance, "{seen} is not {chance}");
}
