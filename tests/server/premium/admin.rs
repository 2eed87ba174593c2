//! `/admin/orders`

use super::shop::Shop;
use crate::stripe_double::Action;

fn order_id(shop: &Shop, session: &str) -> String {
    shop.stripe.ledger().session(session).unwrap().parameters["client_reference_id"].clone()
}

#[tokio::test]
async fn an_order_that_needs_attention_comes_first_until_it_is_handled() {
    let shop = Shop::new().await;
    let session = shop.purchase().await;
    shop.announce(&session, Action::Dispute).await;
    shop.app
        .sql(
            "insert into orders (id, price_id, status, session_id, created_at)
             select gen_random_uuid(), 'price', 'expired', 'cs_' || n, now() + interval '1 day'
             from generate_series(1, 50) n",
        )
        .await;
    let order = order_id(&shop, &session);
    let page = shop.orders_page().await.says("skip=50").text;
    assert!(page.find(&order).unwrap() < page.find("Never paid").unwrap());

    let handled = shop.root.post_form(&format!("/admin/orders/{order}/handled"), &[]).await;
    shop.root
        .get(handled.expect(303).header("location"))
        .await
        .says("marked as handled")
        .lacks(&order);
    shop.root.post_form(&format!("/admin/orders/{order}/check"), &[]).await.expect(303);
    shop.root.get("/admin/orders?skip=50").await.says(&order).lacks("disputed").lacks("Older");
    shop.root.get("/admin").await.says(&format!("Marked order {order} as handled."));
}

#[tokio::test]
async fn an_order_is_found_by_its_player_or_any_of_its_ids() {
    let shop = Shop::new().await;
    let session = shop.purchase().await;
    let order = order_id(&shop, &session);
    let payment = shop.stripe.ledger().session(&session).unwrap().payment_id.clone().unwrap();
    let link = format!("https://dashboard.stripe.com/test/payments/{payment}");
    for typed in ["+ADA+", "Ada@example.com", &order.to_uppercase(), &session, &payment] {
        shop.root.get(&format!("/admin/orders?q={typed}")).await.expect(200).says(&link);
    }
    shop.root.get("/admin/orders?q=%25<i>").await.says("No order matches").lacks("<i>");
    shop.root.get("/admin/orders?skip=-1").await.expect(400).says("skip");
}

#[tokio::test]
async fn an_admin_can_have_an_order_checked_at_once() {
    let shop = Shop::new().await;
    let session = shop.purchase().await;
    shop.happen(&session, Action::Refund);
    let path = format!("/admin/orders/{}/check", order_id(&shop, &session));
    let checked = shop.root.post_form(&path, &[]).await.expect(303);
    shop.root.get(checked.header("location")).await.says("up to date").says("Refunded");
    assert!(!shop.has_premium().await);
    for action in ["check", "handled"] {
        let path = format!("/admin/orders/{}/{action}", uuid::Uuid::nil());
        shop.root.post_form(&path, &[]).await.expect(404);
    }
    assert_eq!(shop.app.count("admin_log").await, 1);
}
