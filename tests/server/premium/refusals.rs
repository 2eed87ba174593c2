//! Checkouts that Stripe will not open.

use time::Duration;

use super::shop::{NO_MAIL, Shop};
use crate::stripe_double::PRICE_ID;

const TOLD: [&str; 1] = ["root: A checkout was refused"];

#[tokio::test]
async fn the_admins_see_the_last_refusal_and_are_mailed_once() {
    let shop = Shop::new().await;
    let archive = |is_archived| {
        shop.stripe.ledger().set_price(PRICE_ID, 499, "usd").has_archived_product = is_archived;
    };
    archive(true);
    for expected in [&TOLD[..], &NO_MAIL] {
        shop.ada.buy().await.expect(503).lacks("not active");
        assert_eq!(shop.mail_after(Duration::days(2)).await, expected);
    }
    shop.orders_page().await.says("A checkout was refused").says("product is not active");

    archive(false);
    shop.check_out().await;
    shop.orders_page().await.lacks("refused");
    archive(true);
    shop.root.buy().await.expect(503);
    assert_eq!(shop.mail().await, TOLD);
}

#[tokio::test]
async fn managed_payments_is_off_unless_the_host_asks_for_it() {
    let shop = Shop::new().await;
    let managed = shop.second_server(&[("STRIPE_MANAGED_PAYMENTS", "on")]).await;
    shop.root.copy_to(&managed).buy().await.expect(503);
    shop.orders_page().await.says("tax code");
    let plain = shop.check_out().await;

    shop.stripe.ledger().set_price(PRICE_ID, 499, "usd").has_tax_code = true;
    let taxed = shop.root.copy_to(&managed).buy().await.session();
    let sent = [plain, taxed].map(|id| {
        shop.stripe.ledger().session(&id).unwrap().parameters["managed_payments[enabled]"].clone()
    });
    assert_eq!(sent, ["false", "true"]);
}
