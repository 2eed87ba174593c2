//! The Premium page.

use time::Duration;

use super::shop::Shop;
use crate::stripe_double::PRICE_ID;
use crate::support::TestApp;

#[tokio::test]
async fn the_price_is_stripes_and_is_kept_for_a_minute() {
    let shop = Shop::new().await;
    shop.ada.get("/premium").await.expect(200).says("US$4.99").says("Test mode");
    shop.stripe.ledger().set_price(PRICE_ID, 1200, "jpy");
    shop.app.visitor().get("/premium").await.says("US$4.99");
    assert_eq!(shop.calls("GET /v1/prices"), 1);
    shop.app.clock.advance(Duration::MINUTE);
    shop.ada.get("/premium").await.says("JP¥1,200<");
}

#[tokio::test]
async fn only_the_premium_page_lets_a_form_lead_to_stripe() {
    let shop = Shop::new().await;
    let policy = async |path| shop.ada.get(path).await.header("content-security-policy").to_owned();
    let stripe = format!("https: {}", shop.stripe.checkout_url);
    assert!(policy("/premium").await.contains(&format!("form-action 'self' {stripe}")));
    assert!(policy("/play").await.contains("form-action 'self';"));
}

#[tokio::test]
async fn a_guest_is_led_to_sign_up_and_confirm_before_buying() {
    let shop = Shop::new().await;
    let bea = shop.app.guest().await;
    for client in [&shop.app.visitor(), &bea] {
        client.get("/premium").await.says("/signup?next=/premium").lacks("/premium/checkout");
        assert_eq!(client.buy().await.expect(303).header("location"), "/signup?next=/premium");
    }
    bea.sign_up("Bea").await.expect(303);
    bea.get("/premium").await.says("confirm your address").lacks("/premium/checkout");
    bea.buy().await.expect(403).says("Confirm your address");
    assert_eq!(shop.sessions(), 0);

    bea.post_form(&shop.mailbox.only(&shop.app).await.path(), &[]).await.expect(303);
    bea.get("/premium").await.says("/premium/checkout");
    bea.buy().await.session();
}

#[tokio::test]
async fn a_bad_setup_sells_nothing_and_tells_only_the_admin_why() {
    let shop = Shop::new().await;
    shop.stripe.ledger().set_price("price_old", 499, "usd").is_active = false;
    shop.stripe.ledger().set_price("price_monthly", 499, "usd").is_recurring = true;
    for (setting, cause) in [
        (("STRIPE_PRICE_ID", "price_old"), "archived"),
        (("STRIPE_PRICE_ID", "price_monthly"), "recurring"),
        (("STRIPE_PRICE_ID", "prod_1 / 2"), "No such price"),
        (("STRIPE_SECRET_KEY", "sk_test_wrong"), "Invalid API Key"),
    ] {
        let server = shop.second_server(&[setting]).await;
        let ada = shop.ada.copy_to(&server);
        ada.get("/premium").await.expect(200).says("cannot be bought").lacks("/premium/checkout");
        ada.buy().await.expect(503).says("tell its host").lacks(cause);
        shop.root.copy_to(&server).get("/admin/orders").await.says(cause);
    }
    assert_eq!(shop.app.count("orders").await, 0);
}

#[tokio::test]
async fn nothing_is_sold_with_the_paywall_off() {
    let shop = Shop::new().await;
    let ada = shop.ada.copy_to(&shop.second_server(&[("EMBERWAKE_PAYWALL", "off")]).await);
    ada.get("/premium").await.says("everyone has the whole game").lacks("/premium/checkout");
    ada.buy().await.expect(409);
    assert_eq!(shop.calls(""), 0);
}

#[tokio::test]
async fn nothing_is_sold_without_stripe() {
    let app = TestApp::with_paywall().await;
    let ada = app.member("Ada").await;
    ada.buy().await.expect(409).says("does not take payments");
    app.visitor().post_form("/premium/webhook", &[]).await.expect(404);
    app.admin("Root").await.get("/admin/orders").await.expect(200).says("Stripe is not set up");
}
