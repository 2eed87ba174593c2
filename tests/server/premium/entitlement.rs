//! The host's word and the player's payments do not undo each other.

use emberwake::internal::set_premium_by_host;
use time::Duration;

use super::shop::{CONFIRMATION, NO_MAIL, Shop};
use crate::stripe_double::Action;

const SECOND_PAYMENT: &str = "root: A player paid who already had premium";

async fn host_sets(shop: &Shop, premium: bool) {
    let mut tx = shop.app.db.begin().await.unwrap();
    let ada = sqlx::query_scalar("select id from players where name = 'Ada'");
    let ada = ada.fetch_one(&mut *tx).await.unwrap();
    set_premium_by_host(&mut tx, ada, premium).await.unwrap();
    tx.commit().await.unwrap();
}

#[tokio::test]
async fn a_refund_does_not_end_a_gift() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    host_sets(&shop, true).await;
    shop.announce(&session, Action::Pay).await;
    assert_eq!(shop.mail().await, [CONFIRMATION, SECOND_PAYMENT]);
    shop.announce(&session, Action::Refund).await;
    assert!(shop.has_premium().await);
    host_sets(&shop, false).await;
    assert!(!shop.has_premium().await);
}

#[tokio::test]
async fn a_second_payment_is_told_of_and_can_be_refunded_safely() {
    let shop = Shop::new().await;
    let first = shop.purchase().await;
    shop.announce(&first, Action::Refund).await;
    let second = shop.check_out().await;
    shop.announce(&first, Action::FailRefund).await;
    shop.announce(&second, Action::Pay).await;
    assert_eq!(shop.mail().await, ["root: A refund failed", SECOND_PAYMENT]);
    shop.orders_page().await.says("already had premium");

    shop.announce(&second, Action::Refund).await;
    assert!(shop.has_premium().await);
    shop.announce(&first, Action::Refund).await;
    assert!(!shop.has_premium().await);
}

#[tokio::test]
async fn no_news_of_an_old_payment_undoes_a_revocation_but_a_new_payment_does() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.happen(&session, Action::Pay);
    let completed = shop.stripe.take_events().pop().unwrap();
    shop.stripe.deliver(&completed).await;
    shop.mail().await;
    host_sets(&shop, false).await;

    assert_eq!(shop.stripe.deliver(&completed).await, Some(200));
    shop.come_back(&session).await.says("The host has ended");
    assert_eq!(shop.mail_after(Duration::HOUR).await, NO_MAIL);
    assert!(!shop.has_premium().await);
    shop.announce(&session, Action::Refund).await;
    shop.announce(&session, Action::FailRefund).await;
    assert_eq!(shop.mail().await, ["root: A refund failed"]);
    assert!(!shop.has_premium().await);

    shop.purchase().await;
    assert!(shop.has_premium().await);
}

#[tokio::test]
async fn a_revocation_does_not_swallow_a_payment_that_is_still_on_its_way() {
    let shop = Shop::new().await;
    let session = shop.check_out().await;
    shop.announce(&session, Action::PayByDebit).await;
    host_sets(&shop, true).await;
    host_sets(&shop, false).await;
    shop.announce(&session, Action::ClearDebit).await;
    assert!(shop.has_premium().await);
}
