//! Clearing out the mail that is written to files, which holds addresses and raw tokens.

use time::Duration;

use crate::platform::mail::folder;
use crate::web::Site;

/// Longer than any link lasts.
const KEPT_FOR: Duration = Duration::days(3);

/// Removes the files that are old, and those of deleted accounts.
pub async fn clear_stale(site: &Site) {
    if let Err(error) = try_clear(site).await {
        tracing::warn!("cannot clear out the mail folder: {error}");
    }
}

async fn try_clear(site: &Site) -> anyhow::Result<()> {
    let files = folder::list(&site.settings).await?;
    let owners: Vec<_> = files.iter().filter_map(|file| file.player).collect();
    let deleted = sqlx::query_scalar!(
        r#"select distinct owner as "owner!" from unnest($1::bigint[]) owner
           where not exists (select from players where id = owner)"#,
        &owners
    )
    .fetch_all(&site.db)
    .await?;
    for file in files {
        let is_old = file.written_at < site.clock.now() - KEPT_FOR;
        if is_old || file.player.is_some_and(|player| deleted.contains(&player)) {
            file.remove().await?;
        }
    }
    Ok(())
}
