//! Enough of a player's row to tell that it has not changed.

use sqlx::PgConnection;

use super::sql::AccountId;
use crate::web::batch::Lookup;

#[derive(Clone)]
pub struct PollRow {
    account: AccountId,
    pub digest: i64,
}

impl Lookup for PollRow {
    type Key = AccountId;

    fn key(&self) -> &AccountId {
        &self.account
    }

    async fn fetch(db: &mut PgConnection, accounts: &[AccountId]) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            r#"select wanted as "account!", player.digest as "digest!"
               from unnest((select $1::bigint[])) wanted, lateral (
                   select hashtextextended(row(hero, coins, bounty, unseen_until)::text, 0) as digest
                   from realm_players where account_id = wanted limit 1
               ) player"#,
            accounts,
        )
        .fetch_all(db)
        .await
    }
}
