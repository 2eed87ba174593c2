//! Who made each revision, and what it changed.

use sqlx::types::Json;
use time::OffsetDateTime;

use super::editing::Changes;
use crate::web::Site;

pub struct Record {
    pub id: i32,
    pub author: Option<String>,
    pub summary: String,
    pub changes: Json<Changes>,
    pub created_at: OffsetDateTime,
}

/// With `slug`, only those that changed that entry.
pub async fn newest_up_to(
    site: &Site,
    last: i32,
    slug: Option<&str>,
    count: usize,
) -> sqlx::Result<Vec<Record>> {
    sqlx::query_as!(
        Record,
        r#"select id, author, summary, changes as "changes: _", created_at from codex_revisions
           where id <= $1
             and ($2::text is null or changes @> jsonb_build_array(jsonb_build_object('slug', $2)))
           order by id desc limit $3"#,
        last,
        slug,
        count as i64,
    )
    .fetch_all(&site.db)
    .await
}
