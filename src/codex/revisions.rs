//! The Codex is stored whole, as revisions that never change, so each can be cached for ever.

use std::sync::Arc;

use sqlx::{PgConnection, PgExecutor};

use crate::rules::codex::Codex;
use crate::web::{Error, Result, Site};

pub struct Revision {
    pub id: i32,
    pub codex: Arc<Codex>,
}

/// Gives a new database its first revision.
pub async fn load_shipped(site: &Site) -> Result<()> {
    sqlx::query!(
        "insert into codex_revisions (id, entries, created_at) values (1, $1::text::json, $2)
         on conflict do nothing",
        serde_json::to_string(Codex::shipped().entries())?,
        site.clock.now(),
    )
    .execute(&site.db)
    .await?;
    Ok(())
}

/// The revision that new runs begin with.
pub async fn current(site: &Site) -> Result<Revision> {
    let id = newest_id(&site.db).await?;
    Ok(Revision { id, codex: get(site, id).await? })
}

pub async fn get(site: &Site, id: i32) -> Result<Arc<Codex>> {
    load(&site.db, site, id).await
}

/// The current revision, which stays so until the transaction ends. Only other writers wait.
pub async fn lock(tx: &mut PgConnection, site: &Site) -> Result<Revision> {
    sqlx::query!("lock table codex_revisions in share row exclusive mode")
        .execute(&mut *tx)
        .await?;
    let id = newest_id(&mut *tx).await?;
    Ok(Revision { id, codex: load(tx, site, id).await? })
}

async fn newest_id(db: impl PgExecutor<'_>) -> sqlx::Result<i32> {
    sqlx::query_scalar!(r#"select max(id) as "id!" from codex_revisions"#).fetch_one(db).await
}

async fn load(db: impl PgExecutor<'_>, site: &Site, id: i32) -> Result<Arc<Codex>> {
    if let Some(codex) = site.revisions.get(&id) {
        return Ok(codex);
    }
    let entries = sqlx::query_scalar!(
        r#"select entries::text as "entries!" from codex_revisions where id = $1"#,
        id
    )
    .fetch_optional(db)
    .await?
    .ok_or_else(|| Error::not_found("The Codex has no such revision."))?;
    let codex = Arc::new(Codex::new(serde_json::from_str(&entries)?));
    site.revisions.insert(id, Arc::clone(&codex));
    Ok(codex)
}
