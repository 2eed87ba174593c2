mod errands;
mod walking;
mod whole_runs;
mod worlds;

use super::*;
use crate::rules::codex::Codex;
use crate::rules::dice::Seed;
use crate::rules::game::Access;

/// A village with its seed, and a walker who knows the shortest way.
struct Stroll {
    village: Village,
    seed: Seed,
    codex: Codex,
    marks: Vec<Unlock>,
}

fn setup(size: [u8; 2]) -> Setup {
    Setup { world_size: Some(size), ..Setup::new("standard", Access::Premium) }
}

impl Stroll {
    fn new(number: u64, size: [u8; 2]) -> Self {
        let (seed, codex) = (Seed::numbered(7, number), Codex::new(Vec::new()));
        let (village, _) =
            Village::start(&setup(size), RunContext { seed: &seed, codex: &codex, ruleset: &() })
                .unwrap();
        Self { village, seed, codex, marks: Vec::new() }
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        let events = self
            .village
            .apply(action, RunContext { seed: &self.seed, codex: &self.codex, ruleset: &() })?;
        self.marks.extend(self.village.unlocks(&events));
        Ok(events)
    }

    fn walk(&mut self, letters: &str) -> Result<Vec<Event>, Refusal> {
        self.apply(&Action::Walk { steps: letters.to_owned().try_into().unwrap() })
    }

    fn go_to(&mut self, goal: Spot) {
        let left = self.village.land.whole().0.steps_to([goal]);
        let (mut at, mut way) = (self.village.at, Vec::new());
        while at != goal {
            let nearer = |way: &Direction| left.get(at.next(*way)).flatten().unwrap_or(u32::MAX);
            let direction = Direction::ALL.into_iter().min_by_key(nearer).unwrap();
            at = at.next(direction);
            way.push(direction);
        }
        for batch in way.chunks(tuning::MAX_BATCH) {
            self.apply(&Action::Walk { steps: Steps(batch.to_vec()) }).unwrap();
        }
    }

    fn knock_at(&mut self, house: &House) -> Vec<Event> {
        self.go_to(house.doorstep());
        self.walk("n").unwrap()
    }

    /// Takes an errand at the door in front of the walker.
    fn take_errand(&mut self) -> Errand {
        while self.village.errand.is_none() {
            self.walk("n").unwrap();
        }
        self.village.errand.clone().unwrap()
    }

    fn deliver(&mut self) -> Vec<Event> {
        let errand = self.take_errand();
        self.knock_at(&errand.to)
    }

    fn has_earned(&self, slug: &'static str) -> bool {
        self.marks.contains(&Unlock::Achieved(slug))
    }
}
