//! The Codex is stored whole, as revisions that never change, so each can be cached for ever.

use std::sync::Arc;

use crate::rules::codex::Codex;
use crate::web::{Result, Site};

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
    let id = sqlx::query_scalar!(r#"select max(id) as "id!" from codex_revisions"#)
        .fetch_one(&site.db)
        .await?;
    Ok(Revision { id, codex: get(site, id).await? })
}

pub async fn get(site: &Site, id: i32) -> Result<Arc<Codex>> {
    if let Some(codex) = site.revisions.get(&id) {
        return Ok(codex);
    }
    let entries = sqlx::query_scalar!(
        r#"select entries::text as "entries!" from codex_revisions where id = $1"#,
        id
    )
    .fetch_one(&site.db)
    .await?;
    Ok(site.revisions.insert(id, Codex::new(serde_json::from_str(&entries)?)))
}
