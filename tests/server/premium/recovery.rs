//! Payments taken after the backup that a game was restored from.

use time::Duration;

use super::double::create;
use super::shop::{CONFIRMATION, NO_MAIL, Shop};
use crate::stripe_double::Action;

const RECOVERED: [&str; 2] = [CONFIRMATION, "root: A lost payment was recovered"];
const UNCLAIMED: [&str; 1] = ["root: A lost payment has no account"];

/// Ada has paid and the database knows nothing of it. The event is still to be sent.
async fn lost_payment() -> (Shop, String) {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.happen(&session, Action::Pay);
    shop.app.sql("delete from orders; delete from jobs").await;
    (shop, session)
}

#[tokio::test]
async fn an_event_sent_again_is_honoured_once_and_a_refund_still_ends_it() {
    let (shop, session) = lost_payment().await;
    let event = shop.stripe.take_events().pop().unwrap();
    let answers = tokio::join!(shop.stripe.deliver(&event), shop.stripe.deliver(&event));
    assert_eq!(answers, (Some(200), Some(200)));
    assert!(shop.has_premium().await);
    assert_eq!(shop.mail_after(Duration::HOUR).await, RECOVERED);
    shop.come_back(&session).await.says("Premium is yours");
    shop.announce(&session, Action::Refund).await;
    assert!(!shop.has_premium().await);
}

#[tokio::test]
async fn a_server_that_starts_finds_it_unprompted_among_other_sales_and_at_a_new_address() {
    let (shop, session) = lost_payment().await;
    let mut theirs = shop.stripe.ledger().session(&session).unwrap().parameters.clone();
    theirs.remove("client_reference_id");
    for key in 0..100 {
        let other = create(&shop.stripe, &key.to_string(), &theirs).await.json();
        shop.happen(other["id"].as_str().unwrap(), Action::Pay);
    }
    let moved = [("EMBERWAKE_PUBLIC_URL", "https://moved.example")];
    let settings = [&moved[..], &shop.stripe.settings(), &shop.mailbox.settings()].concat();
    shop.app.second_app(&settings).await.run_due_jobs().await.unwrap();
    assert!(shop.has_premium().await);
    assert_eq!(shop.mail().await, RECOVERED);
    assert_eq!(shop.mail_after(Duration::HOUR).await, NO_MAIL);
    assert_eq!(shop.app.count("orders").await, 1);
}

#[tokio::test]
async fn a_newcomer_with_the_lost_buyers_id_and_address_gets_nothing() {
    let (shop, _) = lost_payment().await;
    let newcomer = "update players set created_at = created_at + '1 hour', email_confirmed = false";
    shop.app.sql(&format!("{newcomer} where name = 'Ada'")).await;
    assert!(shop.stripe.flush().await);
    assert!(!shop.has_premium().await);
    assert_eq!(shop.mail().await, UNCLAIMED);
    shop.orders_page().await.says("No account").says("Open in Stripe");
}

#[tokio::test]
async fn a_session_that_names_no_account_goes_by_its_address_if_it_returns_here() {
    for (site, expected) in [(None, &RECOVERED[..]), (Some("https://other.example"), &NO_MAIL)] {
        let (shop, session) = lost_payment().await;
        let back = site.unwrap_or(&shop.app.url).to_owned() + &shop.path(&session, "success_url");
        {
            let mut ledger = shop.stripe.ledger();
            let parameters = &mut ledger.session(&session).unwrap().parameters;
            parameters.remove("metadata[emberwake_account]").unwrap();
            parameters.insert("success_url".into(), back);
        }
        assert!(shop.stripe.flush().await);
        assert_eq!(shop.mail().await, expected);
        assert_eq!(shop.has_premium().await, site.is_none());
    }
}
