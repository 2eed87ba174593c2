//! All that the player can see.

use serde::Serialize;
use utoipa::ToSchema;

use super::Trail;
use super::dilemmas::Dilemma;
use super::event::Ending;
use super::party::{Stores, Traveller};
use super::river::{Crossing, Risks, Water};
use super::route::{self, Region, Season, Stop};
use super::trade::Post;
use super::tuning::{LENGTH, WINTER};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = TrailView)]
pub struct View {
    /// Days spent in all.
    pub day: u32,
    /// Days of travel done.
    pub travelled: u32,
    /// Days of travel left.
    pub to_go: u32,
    /// Days left before the pass closes.
    pub winter_in: u32,
    pub season: Season,
    pub region: Region,
    pub party: Vec<Traveller>,
    pub stores: Stores,
    /// The checkpoint at which the wagon stands.
    pub here: Option<Stop>,
    pub next: Stop,
    pub post: Option<Post>,
    pub river: Option<River>,
    pub dilemma: Option<Question>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = TrailRiver)]
pub struct River {
    pub water: Water,
    pub ford: Risks,
    pub float: Risks,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = TrailQuestion)]
pub struct Question {
    pub slug: Dilemma,
    pub text: String,
    /// The traveller whom it befalls.
    pub who: usize,
}

impl View {
    pub(super) fn of(trail: &Trail) -> Self {
        Self {
            day: trail.day,
            travelled: trail.travelled,
            to_go: LENGTH - trail.travelled,
            winter_in: WINTER.saturating_sub(trail.day),
            season: Season::on(trail.day),
            region: Region::at(trail.travelled),
            party: trail.party.to_vec(),
            stores: trail.stores,
            here: route::stop_at(trail.travelled),
            next: route::stop_after(trail.travelled),
            post: trail.post.clone(),
            river: trail.water.map(|water| River {
                water,
                ford: Crossing::Ford.risks(water),
                float: Crossing::Float.risks(water),
            }),
            dilemma: trail.fork.map(|fork| Question {
                slug: fork.dilemma,
                text: trail.prompt(fork),
                who: fork.who,
            }),
            ending: trail.ending,
        }
    }
}
