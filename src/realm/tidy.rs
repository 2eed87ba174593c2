//! Keeping the Realm's tables small.

use time::Duration;

use super::Realm;
use super::snapshot;

const KEEP_ROUNDS: Duration = Duration::HOUR;
const KEEP_LINES: Duration = Duration::DAY;
const KEEP_KEYS: Duration = Duration::DAY;
const KEEP_ENTRIES: Duration = Duration::WEEK;
const ENTRIES_AT_ONCE: i64 = 2000;

impl Realm {
    pub async fn tidy(&self) -> sqlx::Result<()> {
        let now = self.site.clock.now();
        // It skips what is locked and so never waits, which is why it need not hold the Realm.
        sqlx::query!(
        "with lines as (
             delete from realm_feed where id in (
                 select id from realm_feed where created_at < $1 and (kind = 'round' or created_at < $2)
                 for update skip locked)
         ), answers as (
             delete from realm_answers where (player_id, key) in (
                 select player_id, key from realm_answers where created_at < $3 for update skip locked)
         )
         delete from realm_boosts where key in (
             select key from realm_boosts where created_at < $3 for update skip locked)",
        now - KEEP_ROUNDS,
        now - KEEP_LINES,
        now - KEEP_KEYS,
    )
    .execute(&self.site.db)
    .await?;
        while self.total_old_entries().await? {}
        Ok(())
    }

    /// Adds old entries into one row for each player and reason, so every sum stays as it was. It says
    /// whether there were any.
    async fn total_old_entries(&self) -> sqlx::Result<bool> {
        let (_permit, mut tx) = self.begin().await?;
        snapshot::lock(&mut tx).await?;
        let totals = sqlx::query!(
            "with old as (
             delete from realm_ledger where id in (
                 select id from realm_ledger where created_at < $1 order by created_at limit $2)
             returning player_id, is_bounty, amount, reason
         )
         insert into realm_ledger as total (player_id, is_bounty, reason, amount)
         select player_id, is_bounty, reason, sum(amount) from old group by 1, 2, 3
         on conflict (player_id, is_bounty, reason) where created_at is null
             do update set amount = total.amount + excluded.amount",
            self.site.clock.now() - KEEP_ENTRIES,
            ENTRIES_AT_ONCE,
        )
        .execute(&mut *tx)
        .await?;
        tx.commit().await?;
        Ok(totals.rows_affected() > 0)
    }
}
