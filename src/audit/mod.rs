//! The record of what admins have done.

use sqlx::PgExecutor;
use time::OffsetDateTime;

use crate::web::Site;

/// Stands in for an admin's name. No player can have it.
pub const COMMAND_LINE: &str = "(command line)";

pub struct Entry {
    pub id: i64,
    pub admin_name: String,
    pub action: String,
    pub created_at: OffsetDateTime,
}

/// Pass the transaction that makes the change. `action` is a sentence, such as "Banned Ada."
pub async fn record(
    db: impl PgExecutor<'_>,
    site: &Site,
    admin_name: &str,
    action: &str,
) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into admin_log (admin_name, action, created_at) values ($1, $2, $3)",
        admin_name,
        action,
        site.clock.now()
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Newest first, from below the id `before`.
pub async fn latest(site: &Site, before: Option<i64>, most: usize) -> sqlx::Result<Vec<Entry>> {
    sqlx::query_as!(
        Entry,
        "select id, admin_name, action, created_at from admin_log where id < $1 order by id desc limit $2",
        before.unwrap_or(i64::MAX),
        most as i64,
    )
    .fetch_all(&site.db)
    .await
}
