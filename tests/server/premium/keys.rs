//! Test keys, live keys and none.

use super::shop::Shop;
use crate::stripe_double::Action;

const OFFER: &str = "One payment opens the whole road";

#[tokio::test]
async fn a_test_purchase_counts_only_under_a_test_key() {
    let shop = Shop::new().await;
    let session = shop.purchase().await;
    shop.ada.get("/premium").await.says("Test mode");
    shop.ada.die().await;
    shop.app.visitor().get("/leaderboard").await.says("Ada");

    let live = shop.second_server(&shop.stripe.live_settings()).await;
    let ada = shop.ada.copy_to(&live);
    ada.get("/premium").await.says(OFFER).lacks("Test mode");
    ada.get(&shop.path(&session, "success_url")).await.says("It was a test");
    shop.root.copy_to(&live).get("/admin/orders").await.says("only under a test key");
    shop.app.visitor().get("/leaderboard").await.lacks("Ada");

    shop.second_server(&[]).await;
    assert!(shop.has_premium().await);
    shop.app.second_server(&[]).await;
    assert!(!shop.has_premium().await);
}

#[tokio::test]
async fn a_real_purchase_counts_under_any_key_and_its_refund_revives_no_test_order() {
    let shop = Shop::new().await;
    shop.purchase().await;
    let live = shop.second_server(&shop.stripe.live_settings()).await;
    shop.stripe.ledger().webhook_url = Some(format!("{live}/premium/webhook"));
    let session = shop.ada.copy_to(&live).buy().await.session();
    shop.announce(&session, Action::Pay).await;
    assert!(shop.mailbox.only(&shop.app).await.text.contains("for good"));
    shop.second_server(&[]).await;
    shop.app.second_server(&[]).await;
    assert!(shop.has_premium().await);

    shop.announce(&session, Action::Refund).await;
    assert!(!shop.has_premium().await);
}

#[tokio::test]
async fn the_paywall_outlasts_missing_keys_once_something_is_sold() {
    let shop = Shop::new().await;
    let seen_without_keys = async |settings| {
        shop.root.copy_to(&shop.app.second_server(settings).await).get("/premium").await
    };
    shop.check_out().await;
    seen_without_keys(&[]).await.says("everyone has the whole game");
    shop.purchase().await;
    seen_without_keys(&[]).await.says(OFFER).says("does not take payments");
    seen_without_keys(&[("EMBERWAKE_PAYWALL", "off")]).await.says("everyone has the whole game");
}
