//! What happens, and how it is told.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::tuning::ROUND;
use super::view::{Atlas, Request};
use super::{Good, House, Spot, Steps};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = VillageEvent)]
pub enum Event {
    /// The first event, and the only one to hold the whole world.
    Arrived {
        walker: String,
        at: Spot,
        world: Atlas,
    },
    Walked {
        steps: Steps,
        to: Spot,
    },
    Asked {
        house: House,
        errand: Request,
    },
    WrongDoor {
        house: House,
        wanted: String,
    },
    /// `number` counts this delivery.
    Delivered {
        house: House,
        good: Good,
        number: u32,
        steps: u64,
        shortest: u64,
    },
    /// The walker has now been on every map.
    Explored,
    Scored {
        score: u64,
    },
    Left {
        delivered: u32,
    },
}

impl Event {
    pub fn words(&self) -> Option<String> {
        Some(match self {
            Self::Arrived { .. } => {
                "A fine morning. Walk up to any door and knock: someone will have an errand.".into()
            }
            Self::Walked { .. } => return None,
            Self::Asked { house, errand } => format!(
                "{}: “Please take this {} to {}, in {}.”",
                house.owner, errand.label, errand.to.owner, errand.map_name
            ),
            Self::WrongDoor { house, wanted } => {
                format!("{}: “This is not {wanted}’s house.”", house.owner)
            }
            Self::Delivered { house, good, steps, shortest, .. } => {
                let way = match steps - shortest {
                    0 => "the shortest way!".into(),
                    extra => format!("{extra} more than the shortest way."),
                };
                format!(
                    "{}: “Thank you for the {}! {}” {steps} steps, {way}",
                    house.owner,
                    good.label(),
                    remark(*good)
                )
            }
            Self::Explored => "You have now been to every part of the village.".into(),
            Self::Scored { score } => format!(
                "That makes {ROUND} deliveries, for a score of {score}. Stay as long as you like."
            ),
            Self::Left { .. } => "You wave goodbye, and take the road to a new village.".into(),
        })
    }
}

fn remark(good: Good) -> &'static str {
    match good {
        Good::Apple => "And only one bite gone.",
        Good::Axe => "I lent it out nine years ago.",
        Good::Basket => "Now, where are all my eggs?",
        Good::Boot => "I was tired of hopping.",
        Good::Broom => "It is only for sweeping, mind.",
        Good::Bucket => "That should mend the roof.",
        Good::Candle => "I shall burn it at both ends.",
        Good::Cheese => "I could smell you coming.",
        Good::Herbs => "They may save the soup.",
        Good::Honey => "You have some on your chin.",
        Good::Horseshoe => "Three more and a horse to go.",
        Good::Key => "No more climbing out of the window.",
        Good::Lantern => "I keep walking into the hedge.",
        Good::Letter => "I trust that you did not read it.",
        Good::Loaf => "Still warm, too.",
        Good::Lyre => "The neighbours hid my last one.",
        Good::Pot => "I can have my helmet back.",
        Good::Sword => "Let that goose try me now.",
        Good::Tankard => "A pity that it is empty.",
        Good::Wool => "The cat will be delighted.",
    }
}
