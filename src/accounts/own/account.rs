//! How one's own address and logins stand.

use crate::web::{Member, Site};

pub struct Account {
    pub email: String,
    pub email_confirmed: bool,
    pub next_email: Option<String>,
    pub logins: i64,
}

impl Account {
    pub async fn of(site: &Site, member: &Member) -> sqlx::Result<Self> {
        sqlx::query_as!(
            Account,
            r#"select email as "email!", email_confirmed, next_email,
                   (select count(*) from sessions where player_id = $1 and expires_at > $2) as "logins!"
               from players where id = $1"#,
            member.id,
            site.clock.now(),
        )
        .fetch_one(&site.db)
        .await
    }

    pub fn awaiting_confirmation(&self) -> Option<&str> {
        self.next_email.as_deref().or((!self.email_confirmed).then_some(self.email.as_str()))
    }
}
