//! What happens at a door, and the score.

use serde::{Deserialize, Serialize};

use super::tuning::{PERFECT_SCORE, ROUND};
use super::{ERRANDS_STREAM, Event, Good, House, Village};
use crate::rules::dice::Seed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    pub good: Good,
    pub to: House,
    pub shortest: u64,
    pub steps: u64,
}

impl Village {
    pub(super) fn knock(&mut self, house: &House, seed: &Seed) -> Vec<Event> {
        let house = house.clone();
        let answer = match self.errand.take_if(|errand| errand.to == house) {
            Some(errand) => self.deliver(errand),
            None => match &self.errand {
                Some(errand) => Event::WrongDoor { house, wanted: errand.to.owner.clone() },
                None => self.take_errand(house, seed),
            },
        };
        self.message = answer.words().unwrap_or_default();
        let ends_round = matches!(answer, Event::Delivered { number: ROUND, .. });
        let scored = ends_round.then(|| Event::Scored { score: self.points() });
        [answer].into_iter().chain(scored).collect()
    }

    fn take_errand(&mut self, house: House, seed: &Seed) -> Event {
        let mut dice = seed.dice(ERRANDS_STREAM, self.delivered);
        let (tiles, mut others) = self.land.whole();
        others.retain(|other| *other != house);
        let good = *dice.pick(&Good::ALL).expect("there are goods");
        let to = dice.pick(&others).expect("a map has two houses").clone();
        let way = tiles.steps_to([to.doorstep()]).get(self.at).flatten();
        let shortest = way.expect("all grass is joined").into();
        let errand = self.errand.insert(Errand { good, to, shortest, steps: 0 });
        Event::Asked { house, errand: errand.request(&self.land) }
    }

    fn deliver(&mut self, Errand { good, to, shortest, steps }: Errand) -> Event {
        self.delivered += 1;
        self.goods.insert(good);
        if self.delivered <= ROUND {
            self.steps += steps;
            self.shortest += shortest;
        }
        Event::Delivered { house: to, good, number: self.delivered, steps, shortest }
    }

    /// The shortest way as a share of the steps taken, scaled down for a round left unfinished.
    pub(super) fn points(&self) -> u64 {
        let earned = PERFECT_SCORE * self.shortest * u64::from(self.delivered.min(ROUND));
        earned.checked_div(self.steps * u64::from(ROUND)).unwrap_or(0)
    }
}
