//! Telling the admins, once, that Twitch refuses the bot's token.

use crate::web::{Site, admins};

const SUBJECT: &str = "The bot is out of Twitch chat";

/// Why the bot cannot chat until the host acts, if that is so.
pub async fn refusal(site: &Site) -> sqlx::Result<Option<String>> {
    let refusal = sqlx::query_scalar!("select refusal from twitch_bot").fetch_one(&site.db).await?;
    Ok(refusal.filter(|_| site.settings.twitch.is_some()))
}

pub(super) async fn report(site: &Site, cause: &str) -> sqlx::Result<()> {
    let mut tx = site.db.begin().await?;
    let update =
        sqlx::query!("update twitch_bot set refusal = $1 where refusal is distinct from $1", cause);
    if update.execute(&mut *tx).await?.rows_affected() == 1 {
        let link = ("Open the Realm's page", "/admin/realm");
        admins::mail(&mut tx, site, SUBJECT, &[cause.to_owned()], link).await?;
    }
    tx.commit().await
}

pub(super) async fn clear(site: &Site) -> sqlx::Result<()> {
    let update = sqlx::query!("update twitch_bot set refusal = null where refusal is not null");
    update.execute(&site.db).await.map(drop)
}
