//! The bot's newest tokens. A refresh can void the one before, so they are stored for every server.

use sha2::{Digest, Sha256};

use crate::platform::settings::Twitch;
use crate::web::Site;

#[derive(serde::Deserialize)]
pub struct Tokens {
    pub access_token: String,
    pub refresh_token: String,
}

/// None at first, and again when the host sets another refresh token.
pub async fn load(site: &Site, settings: &Twitch) -> sqlx::Result<Option<Tokens>> {
    sqlx::query_as!(
        Tokens,
        r#"select access_token as "access_token!", refresh_token as "refresh_token!"
           from twitch_bot where ancestor_hash = $1"#,
        &Sha256::digest(&settings.refresh_token)[..],
    )
    .fetch_optional(&site.db)
    .await
}

pub async fn save(site: &Site, settings: &Twitch, tokens: &Tokens) -> sqlx::Result<()> {
    sqlx::query!(
        "update twitch_bot set ancestor_hash = $1, access_token = $2, refresh_token = $3",
        &Sha256::digest(&settings.refresh_token)[..],
        tokens.access_token,
        tokens.refresh_token,
    )
    .execute(&site.db)
    .await
    .map(drop)
}
