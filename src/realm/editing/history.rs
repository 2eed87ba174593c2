//! Every world that has been played, so that an edit or an import can be undone.

use sqlx::PgConnection;
use time::OffsetDateTime;

use crate::realm::snapshot::stored_world;
use crate::rules::realm::World;
use crate::web::{Error, Result, Site};

pub struct Record {
    pub id: i32,
    pub author: Option<String>,
    pub summary: String,
    pub created_at: OffsetDateTime,
}

/// Newest first, from below the revision `before`.
pub async fn list(site: &Site, before: Option<i32>, most: usize) -> sqlx::Result<Vec<Record>> {
    sqlx::query_as!(
        Record,
        r#"select id, author, created_at, coalesce(summary, case
               when id = (select min(id) from realm_worlds) then 'The shipped world.'
               else 'Changed the Realm.' end) as "summary!"
           from realm_worlds where id < $1 order by id desc limit $2"#,
        before.unwrap_or(i32::MAX),
        most as i64,
    )
    .fetch_all(&site.db)
    .await
}

pub async fn world(site: &Site, revision: i32) -> Result<World> {
    match stored_world(&mut *site.db.acquire().await?, revision).await {
        Err(sqlx::Error::RowNotFound) => {
            Err(Error::not_found(format!("The Realm has no revision {revision}.")))
        }
        world => Ok(world?),
    }
}

/// Call it in the transaction that saves the revision.
pub(super) async fn sign(
    tx: &mut PgConnection,
    revision: i32,
    author: &str,
    summary: &str,
) -> sqlx::Result<()> {
    let update = sqlx::query!(
        "update realm_worlds set author = $2, summary = $3 where id = $1",
        revision,
        author,
        summary
    );
    update.execute(tx).await.map(drop)
}
