//! The codes that link a viewer to an account. The account is shown one, the viewer sends it in
//! chat, and the account confirms that viewer, since anyone in chat may have seen the code.

use rand::seq::IndexedRandom;
use time::Duration;

use super::events::Viewer;
use crate::rules::realm::words::clean;
use crate::web::throttle::Throttle;
use crate::web::{PlayerId, Result, Site};

/// With no two that look alike, and no vowels to make words of.
const LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";
const CODE_LENGTH: usize = 10;
/// To be sent, and again to be confirmed.
pub const CODE_LASTS: Duration = Duration::minutes(10);
const GUESSES: Throttle = Throttle { what: "link codes", limit: 10, window: Duration::HOUR };

pub enum Pending {
    Unsent { code: String },
    SentBy { id: String, login: String },
}

/// It replaces any that the account had.
pub async fn issue(site: &Site, account: PlayerId) -> sqlx::Result<()> {
    let letter = |_| LETTERS.choose(&mut rand::rng()).map(|&letter| char::from(letter));
    let insert = sqlx::query!(
        "insert into twitch_link_codes (player_id, code, expires_at) values ($1, $2, $3)
         on conflict (player_id) do update
             set code = $2, expires_at = $3, viewer_id = null, viewer_login = null",
        account,
        (0..CODE_LENGTH).filter_map(letter).collect::<String>(),
        site.clock.now() + CODE_LASTS,
    );
    insert.execute(&site.db).await.map(drop)
}

pub async fn pending(site: &Site, account: PlayerId) -> sqlx::Result<Option<Pending>> {
    let row = sqlx::query!(
        "select code, viewer_id, viewer_login from twitch_link_codes
         where player_id = $1 and expires_at > $2",
        account,
        site.clock.now()
    );
    Ok(row.fetch_optional(&site.db).await?.map(|row| match row.viewer_id.zip(row.viewer_login) {
        Some((id, login)) => Pending::SentBy { id, login },
        None => Pending::Unsent { code: row.code },
    }))
}

pub async fn discard(site: &Site, account: PlayerId) -> sqlx::Result<()> {
    let delete = sqlx::query!("delete from twitch_link_codes where player_id = $1", account);
    delete.execute(&site.db).await.map(drop)
}

/// Channels often have a `!link` of their own, so only one with something like a code is ours.
pub fn code_in(text: &str) -> Option<String> {
    let text = clean(text).to_ascii_uppercase();
    let code = text.strip_prefix('!')?.trim_start().strip_prefix("LINK ")?.replace([' ', '-'], "");
    (code.len() == CODE_LENGTH && code.bytes().all(|letter| LETTERS.contains(&letter)))
        .then_some(code)
}

/// Notes who sent the code first, and gives the reply.
pub async fn claim(site: &Site, viewer: &Viewer, code: &str) -> Result<&'static str> {
    GUESSES.attempt(site, &viewer.id).await?;
    let now = site.clock.now();
    let claim = sqlx::query!(
        "update twitch_link_codes set viewer_id = $2, viewer_login = $3, expires_at = $5
         where code = $1 and expires_at > $4 and (viewer_id is null or viewer_id = $2)",
        code,
        viewer.id,
        viewer.login,
        now,
        now + CODE_LASTS,
    );
    Ok(match claim.execute(&site.db).await?.rows_affected() {
        0 => "That code is used or too old. Get another on the page that gave it to you.",
        _ => "To finish, confirm your name on the page that gave you the code.",
    })
}
