//! Who has premium, and why: the host's gift, or a paid order that the host has not revoked.
//! A test order counts only under a test key.
//!
//! Whatever changes either locks the player's row first, and their orders after it.

use sqlx::PgConnection;

use crate::web::{PlayerId, Site};

/// Gives or ends premium by the host's word, whatever has been paid so far.
pub async fn set_by_host(
    tx: &mut PgConnection,
    player: PlayerId,
    premium: bool,
) -> sqlx::Result<()> {
    sqlx::query!(
        "update players set premium = $2, premium_gift = $2 where id = $1",
        player,
        premium
    )
    .execute(&mut *tx)
    .await?;
    if !premium {
        sqlx::query!(
            "update orders set revoked = true where player_id = $1 and granted_at is not null",
            player
        )
        .execute(tx)
        .await?;
    }
    Ok(())
}

/// Call it when one of the player's orders has begun or ceased to count.
pub(super) async fn recompute(
    tx: &mut PgConnection,
    site: &Site,
    player: PlayerId,
) -> sqlx::Result<()> {
    sqlx::query!(
        "update players set premium = premium_gift
             or exists (select from orders where player_id = $1 and status = 'paid' and not revoked
                            and (not is_test or $2))
         where id = $1",
        player,
        site.settings.is_stripe_test_mode(),
    )
    .execute(tx)
    .await?;
    Ok(())
}
