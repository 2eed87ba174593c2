//! Signing and sending events.

use hmac::{Hmac, Mac};
use serde_json::Value;
use sha2::Sha256;

use super::{StripeDouble, WEBHOOK_SECRET};

impl StripeDouble {
    /// A `Stripe-Signature` header, with the false `v0` that test events carry.
    pub fn signature(body: &str, secret: &str, time: i64) -> String {
        let mut mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).unwrap();
        mac.update(format!("{time}.{body}").as_bytes());
        format!("t={time},v1={},v0={}", hex::encode(mac.finalize().into_bytes()), "0".repeat(64))
    }

    /// The events not yet sent, which are now the caller's to send or lose.
    pub fn take_events(&self) -> Vec<Value> {
        std::mem::take(&mut self.ledger().outbox)
    }

    /// Signs it afresh, and gives the status of the answer if there was one.
    pub async fn deliver(&self, event: &Value) -> Option<u16> {
        let (url, now) = {
            let ledger = self.ledger();
            (ledger.webhook_url.clone()?, ledger.now())
        };
        let body = format!("{event:#}");
        let request = (self.http.post(url))
            .header("stripe-signature", Self::signature(&body, WEBHOOK_SECRET, now))
            .header("content-type", "application/json; charset=utf-8");
        Some(request.body(body).send().await.ok()?.status().as_u16())
    }

    /// Sends all that is waiting and says whether it was all taken. The rest waits for next time.
    pub async fn flush(&self) -> bool {
        let mut all_taken = true;
        for event in self.take_events() {
            if !matches!(self.deliver(&event).await, Some(200..300)) {
                self.ledger().outbox.push(event);
                all_taken = false;
            }
        }
        all_taken
    }
}
