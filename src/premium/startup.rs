//! What a server does at start, so that a change of Stripe's keys gives and takes nothing unearned.

use sqlx::PgPool;

use super::{OrderSearch, entitlement};
use crate::platform::settings::Settings;
use crate::web::Site;

/// Unless the host says otherwise, a game that has sold premium does not give it away for want of keys.
pub async fn has_paywall(db: &PgPool, settings: &Settings) -> sqlx::Result<bool> {
    match settings.paywall {
        Some(chosen) => Ok(chosen),
        None if settings.stripe.is_some() => Ok(true),
        None => sqlx::query_scalar!(
            r#"select exists (select from orders where status in ('paid', 'pending')) as "any!""#
        )
        .fetch_one(db)
        .await,
    }
}

pub async fn apply_settings(site: &Site) -> sqlx::Result<()> {
    if site.has_paywall && site.settings.paywall.is_none() && site.settings.stripe.is_none() {
        tracing::warn!(
            "Stripe's keys are missing, so nobody can buy premium. The paywall stays on, as this \
             game has paid orders: put the keys back, or set EMBERWAKE_PAYWALL=off"
        );
    }
    let mut tx = site.db.begin().await?;
    let test_buyers = sqlx::query_scalar!(
        "select id from players where id in (select player_id from orders where is_test and status = 'paid')
         order by id for no key update"
    );
    for buyer in test_buyers.fetch_all(&mut *tx).await? {
        entitlement::recompute(&mut tx, site, buyer).await?;
    }
    if site.settings.stripe.is_some() {
        OrderSearch::schedule(&mut tx, site).await?;
    }
    tx.commit().await
}
