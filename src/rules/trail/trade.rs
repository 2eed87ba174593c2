//! Barter at a checkpoint. Goods only ever move between the wagon and the trader's stock.

use serde::{Deserialize, Serialize};
use serde_json::Number;
use utoipa::ToSchema;

use super::event::{Fact, Tone};
use super::party::Good::{self, Food, Medicine, Pelts};
use super::party::Stores;
use super::route::Landmark;
use super::step::Step;
use super::{Action, Trail};
use crate::rules::dice::Dice;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = TrailPost)]
pub struct Post {
    pub stock: Stores,
    pub offers: Vec<Offer>,
}

/// `price` of `give` buys `lot` of `get`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = TrailOffer)]
pub struct Offer {
    pub give: Good,
    pub price: u32,
    pub get: Good,
    pub lot: u32,
}

impl Post {
    /// No round of trades at one post makes a profit.
    pub fn open(landmark: Landmark, dice: &mut Dice) -> Self {
        let mut roll = |range| dice.roll(range) as u32;
        let mut offers = vec![
            Offer { give: Pelts, price: 1, get: Food, lot: roll(10..=16) },
            Offer { give: Food, price: roll(20..=30), get: Medicine, lot: 1 },
        ];
        if landmark == Landmark::River {
            return Self { stock: Stores { food: roll(30..=60), medicine: 1, pelts: 0 }, offers };
        }
        offers.push(Offer { give: Pelts, price: roll(1..=2), get: Medicine, lot: 1 });
        offers.push(Offer { give: Medicine, price: 1, get: Food, lot: roll(12..=18) });
        Self { stock: Stores { food: roll(90..=160), medicine: roll(2..=4), pelts: 0 }, offers }
    }

    /// How many times both sides can meet the offer.
    pub fn most(&self, offer: &Offer, wagon: Stores) -> u32 {
        (wagon.of(offer.give) / offer.price).min(self.stock.of(offer.get) / offer.lot)
    }

    /// Once, half of the most, and the most.
    pub fn amounts(&self, offer: &Offer, wagon: Stores) -> Vec<u32> {
        let most = self.most(offer, wagon);
        let mut amounts = vec![1, most / 2, most];
        amounts.retain(|amount| (1..=most).contains(amount));
        amounts.dedup();
        amounts
    }

    pub fn ready_made(&self, wagon: Stores) -> Vec<Action> {
        let of =
            |offer: Offer| self.amounts(&offer, wagon).into_iter().map(move |n| offer.taken(n));
        self.offers.iter().copied().flat_map(of).collect()
    }
}

impl Offer {
    pub fn times(&self, times: u32) -> Self {
        Self { price: self.price * times, lot: self.lot * times, ..*self }
    }

    pub fn taken(&self, times: u32) -> Action {
        Action::Trade { give: self.give, get: self.get, amount: times.into() }
    }

    /// "2 pelts for 24 food".
    pub fn words(&self) -> String {
        format!("{} for {}", self.give.count(self.price), self.get.count(self.lot))
    }
}

/// Far more than any trader stocks, and small enough to multiply.
const MAX_AMOUNT: u32 = 1000;

fn whole(amount: &Number) -> Result<u32, String> {
    match amount.as_f64().unwrap_or(f64::INFINITY) {
        0.0 => Err("The amount is zero. Trade at least 1.".into()),
        ..0.0 => Err("The amount cannot be negative. Trade at least 1.".into()),
        huge if huge > MAX_AMOUNT.into() => {
            Err(format!("The amount is too large. Nobody trades more than {MAX_AMOUNT} at once."))
        }
        part if part.fract() != 0.0 => Err("The amount must be a whole number.".into()),
        times => Ok(times as u32),
    }
}

impl Trail {
    /// The offer multiplied by `amount`, if both sides can meet it.
    pub(super) fn deal(&self, give: Good, get: Good, amount: &Number) -> Result<Offer, String> {
        let post = self.post.as_ref().ok_or("You can trade only at a fort or a river.")?;
        let offer = post.offers.iter().find(|offer| (offer.give, offer.get) == (give, get));
        let offer = offer
            .ok_or_else(|| format!("Nobody here gives {} for {}.", get.slug(), give.slug()))?;
        let deal = offer.times(whole(amount)?);
        self.afford(give, deal.price)?;
        match post.stock.of(get) {
            0 => Err(format!("The trader has no {} left.", get.slug())),
            left if left < deal.lot => Err(format!("The trader has only {}.", get.count(left))),
            _ => Ok(deal),
        }
    }
}

impl Step<'_> {
    pub fn trade(&mut self, deal: Offer) {
        let Trail { stores, post: Some(Post { stock, .. }), .. } = self.trail else { return };
        stock.add(deal.give, stores.take(deal.give, deal.price));
        stores.add(deal.get, stock.take(deal.get, deal.lot));
        let fact = Fact::Traded { gave: (deal.give, deal.price), got: (deal.get, deal.lot) };
        self.write(fact, Tone::Plain, format!("You trade {}.", deal.words()));
    }
}
