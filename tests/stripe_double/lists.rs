//! Stripe's lists, newest first and a page at a time.

use serde_json::{Value, json};

use super::api::{Answer, Parameters, accept_only, invalid};
use super::session::Session;
use super::{Ledger, objects};

pub fn sessions(ledger: &Ledger, given: &Parameters, is_live: bool) -> Answer {
    accept_only(given, &["payment_intent", "limit", "starting_after", "status", "created[gte]"])?;
    let since = given.get("created[gte]").map_or(Ok(0), |since| since.parse());
    let since = since.map_err(|_| invalid("Invalid integer: created[gte]."))?;
    let sessions = (matching(ledger, given, is_live).filter(|session| session.created >= since))
        .map(objects::session)
        .filter(|session| given.get("status").is_none_or(|status| session["status"] == **status));
    page("/v1/checkout/sessions", given, sessions)
}

pub fn refunds(ledger: &Ledger, given: &Parameters, is_live: bool) -> Answer {
    accept_only(given, &["payment_intent", "limit"])?;
    let refunds = matching(ledger, given, is_live).flat_map(|session| {
        session.refunds.iter().rev().map(|refund| objects::refund(session, refund))
    });
    page("/v1/refunds", given, refunds)
}

pub fn disputes(ledger: &Ledger, given: &Parameters, is_live: bool) -> Answer {
    accept_only(given, &["payment_intent", "limit"])?;
    let disputed = matching(ledger, given, is_live).filter(|session| session.dispute.is_some());
    page("/v1/disputes", given, disputed.map(objects::dispute))
}

fn matching<'a>(
    ledger: &'a Ledger,
    given: &'a Parameters,
    is_live: bool,
) -> impl Iterator<Item = &'a Session> {
    let payment = given.get("payment_intent");
    (ledger.sessions.iter().rev().filter(move |session| session.is_live == is_live))
        .filter(move |session| payment.is_none() || session.payment_id.as_ref() == payment)
}

fn page(url: &str, given: &Parameters, mut items: impl Iterator<Item = Value>) -> Answer {
    let limit = given.get("limit").map_or(Ok(10), |limit| limit.parse());
    let limit = (limit.ok().filter(|limit| (1..=100).contains(limit)))
        .ok_or_else(|| invalid("The limit must be from 1 to 100."))?;
    if let Some(after) = given.get("starting_after") {
        items.find(|item| item["id"] == **after).ok_or_else(|| invalid("No such object."))?;
    }
    let mut page = objects::list(url, items.by_ref().take(limit));
    page["has_more"] = json!(items.next().is_some());
    Ok(page)
}
