//! Who has premium, and why.

use sqlx::PgConnection;

use crate::web::PlayerId;

/// Gives or ends premium by the host's word, whatever has been paid.
pub async fn set_by_host(
    tx: &mut PgConnection,
    player: PlayerId,
    premium: bool,
) -> sqlx::Result<()> {
    sqlx::query!("update players set premium = $2 where id = $1", player, premium)
        .execute(tx)
        .await?;
    Ok(())
}
