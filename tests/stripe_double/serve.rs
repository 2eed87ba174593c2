//! Serves the Stripe double on loopback, and prints on one line the settings that point a game at it.
//!
//! Give the webhook's address as the argument, or later by `POST /v1/webhook_endpoints`.

#[expect(dead_code, reason = "only the server tests plan faults")]
#[path = "mod.rs"]
mod stripe_double;

use std::time::Duration;

const RETRY_WEBHOOKS_EVERY: Duration = Duration::from_secs(2);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let double = stripe_double::StripeDouble::start().await;
    double.ledger().webhook_url = std::env::args().nth(1);
    println!("{}", double.settings().map(|(name, value)| format!("{name}={value}")).join(" "));
    loop {
        tokio::time::sleep(RETRY_WEBHOOKS_EVERY).await;
        double.flush().await;
    }
}
