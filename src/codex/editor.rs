//! The one way in which a revision is made.

use sqlx::{Postgres, Transaction};

use super::editing::{Changes, flaws};
use super::files::{Plan, Problems, Sheet};
use super::revisions::{self, Revision};
use super::uploads;
use crate::audit;
use crate::rules::codex::Entry;
use crate::web::{Error, Result, Site};

/// Holds the Codex still while a change is worked out. Dropping it changes nothing.
///
/// Other editors wait on their connections meanwhile, so do not ask the pool for another.
pub struct Editor {
    tx: Transaction<'static, Postgres>,
    site: Site,
    pub current: Revision,
}

impl Editor {
    pub async fn open(site: &Site) -> Result<Self> {
        let mut tx = site.db.begin().await?;
        let current = revisions::lock(&mut tx, site).await?;
        Ok(Self { tx, site: site.clone(), current })
    }

    pub async fn plan(&mut self, sheet: Sheet) -> Result<Result<Plan, Problems>> {
        let (codex, uploads) = (self.current.codex.clone(), uploads::hashes(&mut *self.tx).await?);
        let work = tokio::task::spawn_blocking(move || Plan::new(&sheet, &codex, &uploads));
        work.await.map_err(Error::internal)
    }

    pub async fn import(self, plan: &Plan, file_name: &str, author: &str) -> Result<bool> {
        let summary = format!("Imported {file_name} into the Codex: {}.", plan.changes.tally());
        self.publish(&plan.entries, author, &summary).await
    }

    /// Makes `entries` the Codex. False if they already are, in which case nothing is recorded.
    pub async fn publish(mut self, entries: &[Entry], author: &str, summary: &str) -> Result<bool> {
        let changes = Changes::between(self.current.codex.entries(), entries);
        if changes.is_empty() {
            return Ok(false);
        }
        if let Some(flaw) = flaws(&self.current.codex, entries).pop() {
            return Err(Error::invalid(flaw.message));
        }
        if !uploads::keep(&mut *self.tx, entries).await? {
            return Err(Error::invalid("An uploaded picture is no longer here. Upload it again."));
        }
        sqlx::query!(
            "insert into codex_revisions (id, entries, author, summary, changes, created_at)
             values ($1, $2::text::json, $3, $4, $5, $6)",
            self.current.id + 1,
            serde_json::to_string(entries)?,
            author,
            summary,
            serde_json::to_value(&changes)?,
            self.site.clock.now(),
        )
        .execute(&mut *self.tx)
        .await?;
        audit::record(&mut *self.tx, &self.site, author, summary).await?;
        self.tx.commit().await?;
        Ok(true)
    }
}
