//! Barter.

use serde_json::json;

use super::party::Good;
use super::*;

fn fort(number: u64, stores: Stores) -> Trail {
    Trail { stores, ..at_checkpoint(FORT, &seed(number)) }
}

#[test]
fn trades_conserve_every_good_and_cannot_go_on_for_ever() {
    let totals = |trail: &Trail| {
        Good::ALL.map(|good| trail.stores.of(good) + trail.post.as_ref().unwrap().stock.of(good))
    };
    for number in 0..200 {
        let mut trail = fort(number, Stores { food: 120, medicine: 3, pelts: 9 });
        let (before, mut dice, mut made) = (totals(&trail), seed(number).dice(99, 0), 0);
        while let Some(trade) = dice.pick(&trail.post.as_ref().unwrap().ready_made(trail.stores)) {
            let traded = after(&trail, trade, 0).0;
            assert_ne!(traded.stores, trail.stores);
            assert_eq!(totals(&traded), before);
            (trail, made) = (traded, made + 1);
            assert!(made < 1000, "a round of trades pays for itself");
        }
        assert!(made > 0);
    }
}

#[test]
fn having_exactly_the_price_is_enough_and_one_less_is_not() {
    let empty = Stores { food: 0, medicine: 0, pelts: 0 };
    for offer in fort(0, empty).post.unwrap().offers {
        let (mut trail, mut bought) = (fort(0, empty), empty);
        trail.stores.add(offer.give, offer.price * 2);
        bought.add(offer.get, offer.lot * 2);
        assert_eq!(after(&trail, &offer.taken(2), 0).0.stores, bought);
        trail.stores.take(offer.give, 1);
        assert!(refusal(&trail, &offer.taken(2)).starts_with("Needs "));
    }
}

#[test]
fn each_kind_of_bad_amount_is_told_why() {
    let trail = fort(0, Stores { food: 100, medicine: 3, pelts: 50 });
    let cases = [
        (json!(0), "is zero"),
        (json!(-0.0), "is zero"),
        (json!(-1), "cannot be negative"),
        (json!(i64::MIN), "cannot be negative"),
        (json!(0.5), "whole number"),
        (json!(2.5), "whole number"),
        (json!(1001), "too large"),
        (json!((1_u64 << 32) + 1), "too large"),
        (json!(u64::MAX), "too large"),
        (json!(1e300), "too large"),
        (json!(1000), "Needs 1000 pelts, and you have 50."),
        (json!(50), "The trader has only"),
    ];
    for (amount, why) in cases {
        let trade = json!({"type": "trade", "give": "pelts", "get": "food", "amount": amount});
        let said = refusal(&trail, &serde_json::from_value(trade).unwrap());
        assert!(said.contains(why), "{amount}: {said}");
    }
    let same = Action::Trade { give: Good::Food, get: Good::Food, amount: 1.into() };
    assert_eq!(refusal(&trail, &same), "Nobody here gives food for food.");
}
