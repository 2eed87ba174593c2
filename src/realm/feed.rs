//! The feed, which is read by id.

use sqlx::PgConnection;
use time::OffsetDateTime;

use super::sql::json;
use crate::rules::realm::PlayerId;
use crate::rules::realm::feed::{Audience, Line, LineKind};
use crate::rules::realm::view::FeedLine;
use crate::web::Site;

/// Of public lines, and again of a player's own, so that a crowd cannot drown those.
const SHOWN: i64 = 40;
const ANNOUNCEMENTS_AT_ONCE: i64 = 500;

struct Row {
    id: i64,
    kind: String,
    text: String,
    player_id: Option<PlayerId>,
    is_announced: bool,
    created_at: OffsetDateTime,
}

impl From<Row> for FeedLine {
    fn from(row: Row) -> Self {
        // A newer server may have written a kind that this one does not know.
        let kind = LineKind::ALL.into_iter().find(|kind| kind.slug() == row.kind);
        Self {
            id: row.id,
            kind: kind.unwrap_or(LineKind::World),
            text: row.text,
            is_private: row.player_id.is_some(),
            is_announced: row.is_announced,
            at: row.created_at.unix_timestamp(),
        }
    }
}

pub(super) async fn append(
    tx: &mut PgConnection,
    lines: &[Line],
    date: OffsetDateTime,
) -> sqlx::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    let (mut kinds, mut texts, mut readers, mut announced, mut named) =
        (vec![], vec![], vec![], vec![], vec![]);
    for line in lines {
        kinds.push(line.kind.slug());
        texts.push(line.text.as_str());
        readers.push(if let Audience::Only(reader) = line.audience { Some(reader) } else { None });
        announced.push(line.audience == Audience::Chat);
        named.push(json(&line.about));
    }
    sqlx::query!(
        "insert into realm_feed (kind, text, player_id, is_announced, about, created_at)
         select kind, text, reader, is_announced, translate(about, '[]', '{}')::bigint[], $6
         from unnest($1::text[], $2::text[], $3::bigint[], $4::boolean[], $5::text[])
             as line (kind, text, reader, is_announced, about)",
        &kinds as &[&str],
        &texts as &[&str],
        &readers as &[Option<PlayerId>],
        &announced,
        &named,
        date,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The latest lines after that id which the reader may see, oldest first.
pub(super) async fn latest(
    db: &mut PgConnection,
    reader: Option<PlayerId>,
    after: i64,
) -> sqlx::Result<Vec<FeedLine>> {
    let rows = sqlx::query_as!(
        Row,
        "select id, kind, text, player_id, is_announced, created_at from realm_feed
         where id = any(array(select id from realm_feed where player_id is null and id > $2 order by id desc limit $3)
             || array(select id from realm_feed where player_id = $1 and id > $2 order by id desc limit $3))
         order by id",
        reader,
        after,
        SHOWN,
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(FeedLine::from).collect())
}

/// The next lines after that id which are worth a message in chat, oldest first.
pub async fn announcements(site: &Site, after: i64) -> sqlx::Result<Vec<FeedLine>> {
    let rows = sqlx::query_as!(
        Row,
        "select id, kind, text, player_id, is_announced, created_at from realm_feed
         where player_id is null and is_announced and id > $1 order by id limit $2",
        after,
        ANNOUNCEMENTS_AT_ONCE,
    );
    Ok(rows.fetch_all(&site.db).await?.into_iter().map(FeedLine::from).collect())
}

/// The id to read on from, for one who wants only what is yet to happen.
pub async fn last_line(site: &Site) -> sqlx::Result<i64> {
    let last = sqlx::query_scalar!("select max(id) from realm_feed").fetch_one(&site.db).await?;
    Ok(last.unwrap_or(0))
}
