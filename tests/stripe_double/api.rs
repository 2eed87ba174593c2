//! The part of Stripe's API that the game uses, with its keys and its idempotency.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::session::Session;
use super::{Action, Fault, LIVE_KEY, Ledger, SECRET_KEY, StripeDouble, create, lists, objects};

const KEYS_LAST_SECONDS: i64 = 24 * 60 * 60;

pub type Parameters = BTreeMap<String, String>;
pub type Answer<T = Value> = Result<T, Refusal>;

#[derive(Clone)]
pub struct Refusal {
    status: u16,
    kind: &'static str,
    message: String,
}

pub struct KeptAnswer {
    request: (String, Parameters),
    answer: Answer,
    created: i64,
    /// Alive until the first request has been answered.
    in_hand: Weak<()>,
}

struct Call {
    /// As `GET /v1/prices/price_premium`.
    line: String,
    parameters: Parameters,
    headers: HeaderMap,
    in_hand: Arc<()>,
}

pub fn invalid(message: impl Into<String>) -> Refusal {
    Refusal { status: 400, kind: "invalid_request_error", message: message.into() }
}

fn missing(what: &str, id: &str) -> Refusal {
    Refusal { status: 404, ..invalid(format!("No such {what}: '{id}'")) }
}

pub async fn answer(
    State(double): State<StripeDouble>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let encoded = if method == Method::GET { uri.query().unwrap_or("").as_bytes() } else { &body };
    let parameters = url::form_urlencoded::parse(encoded).into_owned().collect();
    let line = format!("{method} {}", uri.path());
    let call = Call { line, parameters, headers, in_hand: Arc::default() };
    let (answer, fault, stall) = {
        let mut ledger = double.ledger();
        ledger.calls.push(call.line.clone());
        if ledger.faults.is_down {
            return (StatusCode::SERVICE_UNAVAILABLE, "Service Unavailable").into_response();
        }
        ledger.expire_overdue();
        let (fault, stall) = (ledger.faults.take(&call.line), ledger.faults.stall_for(&call.line));
        (authorise(&call).and_then(|()| once(&mut ledger, &call, fault)), fault, stall)
    };
    if let Some(stall) = stall {
        stall.wait().await;
    }
    match answer {
        _ if fault == Some(Fault::LoseAnswer) => StatusCode::BAD_GATEWAY.into_response(),
        Ok(object) => Json(object).into_response(),
        Err(Refusal { status, kind, message }) => {
            let error = json!({"error": {"type": kind, "message": message}});
            (StatusCode::from_u16(status).unwrap(), Json(error)).into_response()
        }
    }
}

impl Call {
    fn has_key(&self, key: &str) -> bool {
        self.headers.get("authorization").is_some_and(|given| *given == format!("Bearer {key}"))
    }
}

fn authorise(call: &Call) -> Answer<()> {
    if !call.has_key(SECRET_KEY) && !call.has_key(LIVE_KEY) {
        return Err(Refusal { status: 401, ..invalid("Invalid API Key provided.") });
    }
    match call.headers.get("stripe-version") {
        Some(version) if version != objects::API_VERSION => Err(invalid("Invalid API version.")),
        _ => Ok(()),
    }
}

/// A repeated key gets the first answer again, even a 500. A refused request uses up no key.
fn once(ledger: &mut Ledger, call: &Call, fault: Option<Fault>) -> Answer {
    if fault == Some(Fault::RateLimit) {
        return Err(Refusal { status: 429, ..invalid("Too many requests.") });
    }
    let (request, now) = ((call.line.clone(), call.parameters.clone()), ledger.now());
    let key = call.headers.get("idempotency-key").map(|key| key.to_str().unwrap());
    let kept = key.and_then(|key| ledger.kept_answers.get(key));
    if let Some(kept) = kept.filter(|kept| now - kept.created < KEYS_LAST_SECONDS) {
        let clash =
            |status, message| Refusal { status, kind: "idempotency_error", ..invalid(message) };
        return match kept {
            _ if kept.in_hand.strong_count() > 0 => Err(clash(409, "This key is in use.")),
            _ if kept.request != request => Err(clash(400, "This key had other parameters.")),
            _ => kept.answer.clone(),
        };
    }
    let answer = match fault {
        Some(Fault::Crash) => {
            Err(Refusal { status: 500, kind: "api_error", message: "Oops.".into() })
        }
        _ => Ok(route(ledger, call)?),
    };
    if let Some(key) = key {
        let in_hand = Arc::downgrade(&call.in_hand);
        let kept = KeptAnswer { request, answer: answer.clone(), created: now, in_hand };
        ledger.kept_answers.insert(key.to_owned(), kept);
    }
    answer
}

fn route(ledger: &mut Ledger, call: &Call) -> Answer {
    let (given, is_live) = (&call.parameters, call.has_key(LIVE_KEY));
    let parts: Vec<_> = call.line.split('/').collect();
    match (parts[0].trim(), &parts[2..]) {
        ("GET", ["prices", id]) => {
            accept_only(given, &[])?;
            let price = ledger.prices.get(*id).ok_or_else(|| missing("price", id))?;
            Ok(objects::price(price, is_live))
        }
        ("POST", ["checkout", "sessions"]) => create::session(ledger, given, is_live),
        (_, ["checkout", "sessions", id, ..])
            if ledger
                .sessions
                .iter()
                .any(|session| session.id == *id && session.is_live != is_live) =>
        {
            Err(missing("checkout.session", id))
        }
        ("GET", ["checkout", "sessions", id]) => {
            expanded(ledger.session(id).ok_or_else(|| missing("checkout.session", id))?, given)
        }
        ("POST", ["checkout", "sessions", id, "expire"]) => {
            let was_open = ledger.perform(id, Action::Expire);
            let session = ledger.session(id).ok_or_else(|| missing("checkout.session", id))?;
            if was_open {
                expanded(session, given)
            } else {
                Err(invalid("The session is not open."))
            }
        }
        ("GET", ["checkout", "sessions"]) => lists::sessions(ledger, given, is_live),
        ("GET", ["refunds"]) => lists::refunds(ledger, given, is_live),
        ("GET", ["disputes"]) => lists::disputes(ledger, given, is_live),
        ("POST", ["webhook_endpoints"]) => {
            let url = given.get("url").ok_or_else(|| invalid("Missing required param: url."))?;
            ledger.webhook_url = Some(url.clone());
            Ok(json!({"object": "webhook_endpoint", "url": url, "secret": super::WEBHOOK_SECRET}))
        }
        _ => Err(missing("request", &call.line)),
    }
}

/// A name that ends in `[` stands for all that begin with it.
pub fn accept_only(given: &Parameters, known: &[&str]) -> Answer<()> {
    let is_known = |name: &str| {
        known
            .iter()
            .any(|known| name == *known || (known.ends_with('[') && name.starts_with(known)))
    };
    match given.keys().find(|name| !is_known(name)) {
        Some(name) => Err(invalid(format!("Received unknown parameter: {name}"))),
        None => Ok(()),
    }
}

fn expanded(session: &Session, given: &Parameters) -> Answer {
    accept_only(given, &["expand["])?;
    let mut object = objects::session(session);
    for field in given.values() {
        object[field] = match field.as_str() {
            "line_items" => objects::line_items(session),
            "payment_intent" => objects::payment(session),
            _ => return Err(invalid(format!("This property cannot be expanded ({field})."))),
        };
    }
    Ok(object)
}
