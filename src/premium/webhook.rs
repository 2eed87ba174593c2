//! Stripe's events. One only ever says which order to ask Stripe about, so neither their order nor
//! their API version matters.

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use serde_json::Value;
use stripe_webhook::{Webhook, WebhookError};
use uuid::Uuid;

use super::gateway::{Failure, Gateway};
use super::{Trigger, recovery, settle};
use crate::web::{Error, Result, Site};

const BODY_LIMIT: usize = 1024 * 1024;
/// The families of events whose object names a payment.
const ABOUT_A_PAYMENT: [&str; 3] = ["charge.refund", "charge.dispute.", "refund."];

/// Any answer but 200 makes Stripe send the event again later.
pub(super) async fn receive(
    State(site): State<Site>,
    headers: HeaderMap,
    body: Body,
) -> Result<&'static str> {
    let stripe = (site.settings.stripe.as_ref())
        .ok_or_else(|| Error::not_found("This server does not take payments."))?;
    let signature = (headers.get("stripe-signature").and_then(|value| value.to_str().ok()))
        .ok_or_else(|| Error::bad_request("The Stripe-Signature header is missing."))?;
    let body = to_bytes(body, BODY_LIMIT).await.map_err(|_| {
        let detail = "The event was cut short or is too large: the limit is 1 MB.";
        Error::new(StatusCode::PAYLOAD_TOO_LARGE, detail)
    })?;
    let text = str::from_utf8(&body).map_err(|_| Error::bad_request("The event is not UTF-8."))?;
    verify(&site, text, signature, &stripe.webhook_secret)?;
    let event = serde_json::from_str(text)
        .map_err(|error| Error::bad_request(format!("The event is not valid JSON: {error}.")))?;

    let Some(order) = order_of(&site, &event).await? else { return Ok("ignored\n") };
    settle(&site, order, Trigger::Webhook).await?;
    Ok("settled\n")
}

fn verify(site: &Site, text: &str, signature: &str, secret: &str) -> Result<()> {
    let now = site.clock.now().unix_timestamp();
    match Webhook::construct_event_with_timestamp(text, signature, secret, now) {
        // Parsing comes after every check, and fails on another API version's shapes.
        Ok(_) | Err(WebhookError::BadParse(_)) => Ok(()),
        Err(WebhookError::BadTimestamp(_)) => Err(Error::bad_request(
            "The signature's time is more than 5 minutes from this server's clock.",
        )),
        Err(_) => Err(Error::bad_request("The signature does not match STRIPE_WEBHOOK_SECRET.")),
    }
}

/// Goes by Stripe's own ids alone. A buyer can put any reference on another product's payment link.
async fn order_of(site: &Site, event: &Value) -> Result<Option<Uuid>, Failure> {
    let kind = event["type"].as_str().unwrap_or_default();
    let id = |field: &str| event["data"]["object"][field].as_str().filter(|id| !id.contains('\0'));
    if kind.starts_with("checkout.session.") {
        let Some(session_id) = id("id") else { return Ok(None) };
        let may_be_ours = id("client_reference_id").is_some_and(|id| Uuid::try_parse(id).is_ok());
        return match find(site, Some(session_id), None).await? {
            None if may_be_ours => recovery::recover(site, session_id).await,
            known => Ok(known),
        };
    }
    let is_about_a_payment = ABOUT_A_PAYMENT.iter().any(|family| kind.starts_with(family));
    let Some(payment_id) = id("payment_intent").filter(|_| is_about_a_payment) else {
        return Ok(None);
    };
    if let Some(order) = find(site, None, Some(payment_id)).await? {
        return Ok(Some(order));
    }
    // The refund may have outrun the news of its payment.
    let session_id = Gateway::new(&site.settings)?.session_of_payment(payment_id).await?;
    let Some(session_id) = session_id else { return Ok(None) };
    match find(site, Some(&session_id), None).await? {
        None => recovery::recover(site, &session_id).await,
        known => Ok(known),
    }
}

async fn find(
    site: &Site,
    session_id: Option<&str>,
    payment_id: Option<&str>,
) -> sqlx::Result<Option<Uuid>> {
    sqlx::query_scalar!(
        "select id from orders where session_id = $1 or payment_id = $2",
        session_id,
        payment_id
    )
    .fetch_optional(&site.db)
    .await
}
