//! The price, which lives in Stripe.

use std::sync::Arc;

use stripe_shared::PriceType;
use time::{Duration, OffsetDateTime};
use tokio::sync::Mutex;

use super::Money;
use super::gateway::Gateway;
use crate::web::Site;

const KEEP_PRICE: Duration = Duration::MINUTE;
const KEEP_FAILURE: Duration = Duration::seconds(15);
/// How long a page waits. The question goes on without it, for the next page's sake.
const PAGE_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);

#[derive(Clone)]
pub enum Price {
    /// With no amount, the buyer chooses it.
    OnSale(Option<Money>),
    Unreachable,
    /// The cause is for the host's eyes.
    Unusable(String),
}

#[derive(Clone, Default)]
pub struct PriceCache(Arc<Mutex<Option<(Price, OffsetDateTime)>>>);

impl PriceCache {
    pub async fn get(&self, site: &Site) -> Price {
        let asking = tokio::spawn(self.clone().refresh(site.clone()));
        match tokio::time::timeout(PAGE_TIMEOUT, asking).await {
            Ok(Ok(price)) => price,
            _ => Price::Unreachable,
        }
    }

    /// Holds the lock while it asks, so that a crowd asks once.
    async fn refresh(self, site: Site) -> Price {
        let mut kept = self.0.lock().await;
        if let Some((price, _)) = kept.as_ref().filter(|(_, until)| site.clock.now() < *until) {
            return price.clone();
        }
        let price = ask(&site).await;
        let keep = if matches!(price, Price::OnSale(_)) { KEEP_PRICE } else { KEEP_FAILURE };
        *kept = Some((price.clone(), site.clock.now() + keep));
        price
    }
}

async fn ask(site: &Site) -> Price {
    match async { Gateway::new(&site.settings)?.price().await }.await {
        Ok(price) if !price.active => Price::Unusable("The price is archived.".into()),
        Ok(price) if price.type_ != PriceType::OneTime => {
            Price::Unusable("The price is recurring, and premium needs a one-off price.".into())
        }
        Ok(price) => {
            Price::OnSale(price.unit_amount.map(|amount| Money::new(amount, &price.currency)))
        }
        Err(failure) => {
            tracing::warn!("cannot read the price: {failure}");
            if failure.is_in_the_setup() {
                Price::Unusable(failure.to_string())
            } else {
                Price::Unreachable
            }
        }
    }
}
