//! Nobody pays twice.

use time::Duration;
use tokio::task::JoinSet;

use super::shop::{CONFIRMATION, CREATE, NO_MAIL, Shop};
use crate::stripe_double::{Action, Stage};

#[tokio::test]
async fn tabs_on_two_servers_share_one_checkout() {
    let shop = Shop::new().await;
    let servers = [shop.app.url.clone(), shop.second_server(&[]).await];
    let stall = shop.stripe.ledger().faults.stall(CREATE, 6);
    let mut tabs = JoinSet::new();
    for server in servers.iter().cycle().take(6) {
        let tab = shop.ada.copy_to(server);
        tabs.spawn(async move { tab.buy().await.session() });
    }
    // All six are at Stripe at once, and five are told that the key is in use.
    stall.holds(6).await;
    stall.release();
    let sessions = tabs.join_all().await;
    assert_eq!(sessions, vec![shop.check_out().await; 6]);
    assert_eq!((shop.sessions(), shop.app.count("orders").await), (1, 1));
}

#[tokio::test]
async fn a_premium_player_cannot_open_a_checkout() {
    let shop = Shop::new().await;
    shop.purchase().await;
    shop.ada.buy().await.expect(409).says("nothing to pay");
    shop.ada.get("/premium").await.lacks("/premium/checkout").lacks("4.99");
    assert_eq!(shop.sessions(), 1);
}

#[tokio::test]
async fn nor_can_one_whose_payment_we_have_not_heard_of() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.happen(&session, Action::Pay);
    let reply = shop.ada.buy().await.expect(303);
    assert_eq!(reply.header("location"), shop.path(&session, "success_url"));
    assert!(shop.has_premium().await);
    assert_eq!(shop.sessions(), 1);
}

#[tokio::test]
async fn cancelling_charges_nothing_and_keeps_the_checkout_until_it_expires() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    let cancelled = shop.ada.get(&shop.path(&session, "cancel_url")).await;
    cancelled.expect(200).says("Checkout cancelled").says("not been charged");
    assert_eq!(shop.check_out().await, session);
    shop.app.clock.advance(Duration::DAY);
    assert_ne!(shop.check_out().await, session);
    assert!(!shop.has_premium().await);
}

#[tokio::test]
async fn a_new_price_replaces_an_open_checkout() {
    let shop = Shop::new().await;
    let old = shop.check_out().await;
    shop.stripe.ledger().set_price("price_sale", 299, "eur");
    let server = shop.second_server(&[("STRIPE_PRICE_ID", "price_sale")]).await;
    let new = shop.ada.copy_to(&server).buy().await.session();
    assert_eq!(shop.stripe.ledger().session(&old).unwrap().stage, Stage::Expired);
    shop.announce(&new, Action::Pay).await;
    assert!(shop.mailbox.only(&shop.app).await.text.contains("€2.99"));
}

#[tokio::test]
async fn a_payment_at_the_old_price_still_counts() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.stripe.ledger().set_price("price_sale", 299, "eur");
    let server = shop.second_server(&[("STRIPE_PRICE_ID", "price_sale")]).await;
    shop.stripe.ledger().webhook_url = Some(format!("{server}/premium/webhook"));
    shop.happen(&session, Action::PayByDebit);
    let reply = shop.ada.copy_to(&server).buy().await;
    assert_eq!(reply.header("location"), shop.path(&session, "success_url"));
    shop.announce(&session, Action::ClearDebit).await;
    assert!(shop.has_premium().await);
    assert_eq!((shop.sessions(), shop.mail().await), (1, vec![CONFIRMATION.into()]));
}

#[tokio::test]
async fn a_checkout_is_closed_once_nobody_needs_it() {
    for change in ["update players set premium = true", "delete from players"] {
        let shop = Shop::new().await;
        let session = shop.check_out().await;
        shop.mail_after(Duration::minutes(5)).await;
        assert_eq!(shop.stripe.ledger().session(&session).unwrap().stage, Stage::Open);
        shop.app.sql(&format!("{change} where name = 'Ada'")).await;
        assert_eq!(shop.mail_after(Duration::minutes(5)).await, NO_MAIL);
        assert_eq!(shop.stripe.ledger().session(&session).unwrap().stage, Stage::Expired);
        assert_eq!(shop.app.count("jobs").await, 0);
    }
}

#[tokio::test]
async fn a_checkout_left_open_in_test_mode_does_not_block_a_live_one() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.stripe.ledger().sessions.clear();
    assert_ne!(shop.check_out().await, session);
    shop.orders_page().await.says("Unknown to Stripe");
}

#[tokio::test]
async fn one_player_cannot_use_up_stripes_rate_limit() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    for _ in 1..20 {
        shop.check_out().await;
    }
    for _ in 0..60 {
        shop.come_back(&session).await.expect(200);
    }
    let calls = shop.calls("");
    for reply in [shop.come_back(&session).await, shop.ada.buy().await] {
        assert_eq!(reply.expect(429).header("retry-after"), "600");
    }
    assert_eq!(shop.calls("") - shop.calls("GET /v1/prices"), calls);
}
