//! A stand-in for Stripe, written from its documentation. The server tests run it in their own
//! process, and the `stripe-double` example serves it to browsers.

mod api;
mod create;
mod faults;
mod ledger;
mod lists;
mod objects;
mod pages;
mod session;
mod webhooks;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};

pub use faults::Fault;
pub use ledger::{Ledger, Price};
pub use session::{Action, Stage};
use tokio::net::TcpListener;

pub const SECRET_KEY: &str = "sk_test_double";
pub const LIVE_KEY: &str = "sk_live_double";
pub const WEBHOOK_SECRET: &str = "whsec_double";
/// US$4.99 until a test says otherwise.
pub const PRICE_ID: &str = "price_premium";

#[derive(Clone)]
pub struct StripeDouble {
    pub api_base: String,
    /// Under another name than the game's, so that browsers treat it as another site.
    pub checkout_url: String,
    ledger: Arc<Mutex<Ledger>>,
    http: reqwest::Client,
}

impl StripeDouble {
    /// On a free loopback port.
    pub async fn start() -> Self {
        let listener = TcpListener::bind(SocketAddr::from(([127, 0, 0, 1], 0))).await.unwrap();
        let address = listener.local_addr().unwrap();
        let checkout_url = format!("http://localhost:{}", address.port());
        let http =
            reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
        let double = Self {
            api_base: format!("http://{address}"),
            ledger: Arc::new(Mutex::new(Ledger::new(&checkout_url))),
            checkout_url,
            http: http.build().unwrap(),
        };
        let router = pages::routes().route("/v1/{*path}", axum::routing::any(api::answer));
        tokio::spawn(axum::serve(listener, router.with_state(double.clone())).into_future());
        double
    }

    /// What points a game at it.
    pub fn settings(&self) -> [(&str, &str); 5] {
        [
            ("STRIPE_SECRET_KEY", SECRET_KEY),
            ("STRIPE_PRICE_ID", PRICE_ID),
            ("STRIPE_WEBHOOK_SECRET", WEBHOOK_SECRET),
            ("STRIPE_API_BASE", &self.api_base),
            ("STRIPE_CHECKOUT_URL", &self.checkout_url),
        ]
    }

    /// As [`Self::settings`], in live mode. Neither mode sees the other's sessions.
    pub fn live_settings(&self) -> [(&str, &str); 5] {
        self.settings()
            .map(|(name, value)| (name, if value == SECRET_KEY { LIVE_KEY } else { value }))
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap()
    }
}
