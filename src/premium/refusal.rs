//! A checkout that would not open. The buyer cannot mend that, so the admins are told.

use time::{Duration, OffsetDateTime};

use crate::web::{Site, admins};

/// Stripe may refuse one buyer and take the next, and the admins need not hear of each turn.
const SHORTEST_PAUSE_BETWEEN_MAILS: Duration = Duration::DAY;

pub struct Refusal {
    pub message: String,
    pub refused_at: OffsetDateTime,
}

impl Refusal {
    /// `None` once a checkout has opened since.
    pub async fn last(site: &Site) -> sqlx::Result<Option<Self>> {
        sqlx::query_as!(Self, "select message, refused_at from checkout_refusal where not resolved")
            .fetch_optional(&site.db)
            .await
    }

    pub(super) async fn record(site: &Site, message: &str) -> sqlx::Result<()> {
        let (now, message) = (site.clock.now(), message.replace('\0', ""));
        let mut tx = site.db.begin().await?;
        let is_news = sqlx::query!(
            "insert into checkout_refusal (message, refused_at, mailed_at) values ($1, $2, $2)
             on conflict (only_row) do update set mailed_at = $2
             where checkout_refusal.resolved and checkout_refusal.mailed_at <= $3",
            message,
            now,
            now - SHORTEST_PAUSE_BETWEEN_MAILS,
        );
        if is_news.execute(&mut *tx).await?.rows_affected() == 1 {
            let paragraphs = [
                format!("A player could not buy premium. {message}"),
                "Orders shows the last refusal until a checkout opens again.".into(),
            ];
            let link = ("Open Orders", "/admin/orders");
            admins::mail(&mut tx, site, "A checkout was refused", &paragraphs, link).await?;
        }
        sqlx::query!(
            "update checkout_refusal set message = $1, refused_at = $2, resolved = false",
            message,
            now
        )
        .execute(&mut *tx)
        .await?;
        tx.commit().await
    }

    pub(super) async fn resolve(site: &Site) -> sqlx::Result<()> {
        sqlx::query!("update checkout_refusal set resolved = true where not resolved")
            .execute(&site.db)
            .await?;
        Ok(())
    }
}
