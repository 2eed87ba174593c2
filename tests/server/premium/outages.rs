//! When Stripe is down or slow, the pages say so and nothing is lost.

use time::Duration;
use tokio::task::JoinSet;

use super::shop::{CONFIRMATION, CREATE, NO_MAIL, Shop};
use crate::stripe_double::{Action, Fault};

#[tokio::test]
async fn the_page_and_the_button_say_so_and_recover() {
    let shop = Shop::new().await;
    shop.stripe.ledger().faults.is_down = true;
    shop.ada.get("/premium").await.expect(200).says("cannot get the price").lacks("4.99");
    let refused = shop.ada.buy().await.expect(503).says("Nothing is lost");
    assert_eq!(refused.header("retry-after"), "30");
    assert_eq!(shop.calls("GET /v1/prices"), 1);
    shop.orders_page().await.says("Stripe is not answering");

    shop.stripe.ledger().faults.is_down = false;
    shop.app.clock.advance(Duration::seconds(15));
    shop.ada.get("/premium").await.says("US$4.99");
    shop.purchase().await;
    assert_eq!(shop.app.count("orders").await, 1);
}

#[tokio::test]
async fn the_page_does_not_wait_for_a_slow_price_but_the_next_one_has_it() {
    let shop = Shop::new().await;
    let stall = shop.stripe.ledger().faults.stall("GET /v1/prices", 1);
    shop.ada.get("/premium").await.expect(200).says("cannot get the price");
    stall.release();
    shop.ada.get("/premium").await.says("US$4.99");
    assert_eq!(shop.calls("GET /v1/prices"), 1);
}

#[tokio::test]
async fn a_lost_answer_or_a_timeout_leads_to_the_same_session() {
    let shop = Shop::new().await;
    shop.stripe.ledger().faults.plan(CREATE, Fault::LoseAnswer);
    shop.ada.buy().await.expect(503);
    shop.stripe.ledger().faults.stall(CREATE, 1);
    shop.ada.buy().await.expect(503).says("not answering");
    shop.stripe.ledger().faults.plan(CREATE, Fault::RateLimit);
    shop.purchase().await;
    assert_eq!((shop.calls(CREATE), shop.sessions()), (4, 1));
}

#[tokio::test]
async fn a_key_that_stripe_will_always_refuse_is_given_up() {
    let shop = Shop::new().await;
    shop.stripe.ledger().faults.plan(CREATE, Fault::Crash);
    shop.ada.buy().await.expect(503);
    shop.stripe.ledger().faults.plan(CREATE, Fault::LoseAnswer);
    shop.ada.buy().await.expect(503);
    shop.app.sql("update players set email = 'new@example.com' where name = 'Ada'").await;
    shop.announce(&shop.check_out().await, Action::Pay).await;
    assert!(shop.has_premium().await);
    assert_eq!(shop.app.count("orders").await, 1);
}

#[tokio::test]
async fn an_order_that_never_reached_stripe_is_cleared_away() {
    let shop = Shop::new().await;
    shop.stripe.ledger().faults.is_down = true;
    shop.ada.buy().await.expect(503);
    assert_eq!(shop.app.count("orders").await, 1);
    shop.mail_after(Duration::minutes(5)).await;
    assert_eq!((shop.app.count("orders").await, shop.app.count("jobs").await), (0, 0));
}

#[tokio::test]
async fn a_payment_just_before_an_outage_is_granted_after_it() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.happen(&session, Action::Pay);
    shop.stripe.ledger().faults.is_down = true;
    assert!(!shop.stripe.flush().await, "the webhook asks to be sent again");
    let page = shop.come_back(&session).await.expect(503);
    page.says("no need to pay again").lacks("not been charged");
    shop.ada.buy().await.expect(503);
    assert_eq!(shop.mail_after(Duration::HOUR).await, NO_MAIL);

    shop.stripe.ledger().faults.is_down = false;
    assert_eq!(shop.mail_after(Duration::MINUTE).await, [CONFIRMATION]);
    assert!(shop.has_premium().await);
}

#[tokio::test]
async fn battles_go_on_while_more_calls_hang_than_the_database_has_connections() {
    let shop = Shop::new().await;
    let run = shop.ada.start_run().await;
    let each = shop.app.db.options().get_max_connections() as usize + 1;
    let session = shop.root.buy().await.session();
    shop.happen(&session, Action::Pay);
    let event = shop.stripe.take_events().pop().unwrap();
    let stall = shop.stripe.ledger().faults.stall("", 2 * each);
    let mut hanging = JoinSet::new();
    for _ in 0..each {
        let (stripe, event, ada) = (shop.stripe.clone(), event.clone(), shop.ada.clone());
        hanging.spawn(async move { stripe.deliver(&event).await == Some(200) });
        hanging.spawn(async move { ada.buy().await.status == 303 });
    }
    stall.holds(2 * each).await;
    shop.ada.act(&run, run["actions"][0]["action"].clone()).await.expect(200);
    assert!(hanging.try_join_next().is_none());
    stall.release();
    assert_eq!(hanging.join_all().await, vec![true; 2 * each]);
}
