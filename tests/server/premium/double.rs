//! The other tests mean something only if the double is as strict as Stripe.

use std::collections::BTreeMap;

use reqwest::Method;

use super::shop::CREATE;
use crate::stripe_double::{Fault, PRICE_ID, SECRET_KEY, StripeDouble};
use crate::support::{Client, Reply};

type Parameters = BTreeMap<String, String>;

pub async fn create(stripe: &StripeDouble, key: &str, parameters: &Parameters) -> Reply {
    let client = Client::new(&stripe.api_base);
    let request = client.request(Method::POST, "/v1/checkout/sessions").form(parameters);
    client.send(request.bearer_auth(SECRET_KEY).header("idempotency-key", key)).await
}

fn with(name: &str, value: &str) -> Parameters {
    let parameters = [
        ("mode", "payment"),
        ("success_url", "https://game.example/"),
        ("line_items[0][price]", PRICE_ID),
        ("line_items[0][quantity]", "1"),
        ("managed_payments[enabled]", "false"),
        (name, value),
    ];
    parameters.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}

#[tokio::test]
async fn it_checks_keys_and_parameters() {
    let stripe = StripeDouble::start().await;
    Client::new(&stripe.api_base).get("/v1/prices/price_premium").await.expect(401);
    for (name, value, cause) in [
        ("payment_method_types[0]", "card", "unknown parameter"),
        ("mode", "once", "Invalid mode"),
        ("success_url", "/premium", "Invalid success_url"),
        ("line_items[0][price]", "price_none", "No such price"),
        ("line_items[0][quantity]", "0", "quantity"),
        ("client_reference_id", &"x".repeat(201), "Invalid client_reference_id"),
        ("metadata[note]", &"x".repeat(501), "Invalid metadata"),
        ("managed_payments[enabled]", "true", "tax code"),
        ("expires_at", "1", "30 minutes"),
    ] {
        create(&stripe, "key", &with(name, value)).await.expect(400).says(cause);
    }
    create(&stripe, "key", &with("mode", "payment")).await.expect(200);
}

#[tokio::test]
async fn it_repeats_the_first_answer_to_a_key_for_a_day() {
    let stripe = StripeDouble::start().await;
    let parameters = with("client_reference_id", "one");
    let first = create(&stripe, "key", &parameters).await.expect(200).json();
    assert_eq!(create(&stripe, "key", &parameters).await.json(), first);
    let other = with("client_reference_id", "two");
    create(&stripe, "key", &other).await.expect(400).says("idempotency_error");

    stripe.ledger().faults.plan(CREATE, Fault::Crash);
    for _ in 0..2 {
        create(&stripe, "unlucky", &parameters).await.expect(500);
    }
    stripe.ledger().clock.advance(time::Duration::DAY);
    assert_ne!(create(&stripe, "key", &parameters).await.expect(200).json()["id"], first["id"]);
}
