//! Linking a viewer to an account: the account is shown a code, and the viewer types it in chat.

use askama::Template;
use axum::extract::State;
use axum::response::{Html, Redirect};
use axum::routing::{get, post};
use axum::{Extension, Router};
use rand::seq::IndexedRandom;
use time::Duration;

use super::events::Viewer;
use crate::realm::{self, Linked, Realm};
use crate::rules::realm::words::clean;
use crate::web::throttle::Throttle;
use crate::web::{Error, Member, Page, Result, Site, html};

/// With no two that look alike, and no vowels to make words of.
const LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";
const CODE_LENGTH: usize = 10;
const CODE_LASTS: Duration = Duration::minutes(10);
const GUESSES: Throttle = Throttle { what: "link codes", limit: 10, window: Duration::HOUR };

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/twitch", get(show))
        .route("/twitch/code", post(issue_code))
        .route("/twitch/unlink", post(unlink))
}

#[derive(Template)]
#[template(path = "twitch/link.html")]
struct LinkPage<'a> {
    page: Page,
    channel: &'a str,
    linked: Option<Linked>,
    code: Option<String>,
}

fn channel(site: &Site) -> Result<&str> {
    let twitch = site.settings.twitch.as_ref();
    Ok(&twitch.ok_or_else(|| Error::not_found("This game is not in a Twitch chat."))?.channel)
}

async fn show(State(site): State<Site>, member: Member, page: Page) -> Result<Html<String>> {
    let code = sqlx::query_scalar!(
        "select code from twitch_link_codes where player_id = $1 and expires_at > $2",
        member.id,
        site.clock.now()
    );
    html(&LinkPage {
        page,
        channel: channel(&site)?,
        linked: realm::linked(&site, member.id).await?,
        code: code.fetch_optional(&site.db).await?,
    })
}

async fn issue_code(State(site): State<Site>, member: Member) -> Result<Redirect> {
    channel(&site)?;
    let letter = |_| LETTERS.choose(&mut rand::rng()).map(|&letter| char::from(letter));
    sqlx::query!(
        "insert into twitch_link_codes (player_id, code, expires_at) values ($1, $2, $3)
         on conflict (player_id) do update set code = $2, expires_at = $3",
        member.id,
        (0..CODE_LENGTH).filter_map(letter).collect::<String>(),
        site.clock.now() + CODE_LASTS,
    )
    .execute(&site.db)
    .await?;
    Ok(Redirect::to("/twitch"))
}

async fn unlink(Extension(realm): Extension<Realm>, member: Member) -> Result<Redirect> {
    realm.unlink(member.id).await?;
    Ok(Redirect::to("/twitch"))
}

/// Channels often have a `!link` of their own, so only one with something like a code is ours.
pub fn code_in(text: &str) -> Option<String> {
    let text = clean(text).to_ascii_uppercase();
    let code = text.strip_prefix("!LINK ")?.replace([' ', '-'], "");
    (code.len() == CODE_LENGTH && code.bytes().all(|letter| LETTERS.contains(&letter)))
        .then_some(code)
}

/// Gives the reply. The code is spent whatever comes of it, since all of chat has now seen it.
pub async fn redeem(realm: &Realm, viewer: &Viewer, code: &str) -> Result<String> {
    let site = &realm.site;
    GUESSES.attempt(site, &viewer.id).await?;
    let issued = sqlx::query!(
        r#"delete from twitch_link_codes c using players p
           where c.code = $1 and p.id = c.player_id
           returning p.id, p.name as "name!", c.expires_at"#,
        code
    );
    let issued = issued.fetch_optional(&site.db).await?;
    let Some(account) = issued.filter(|issued| issued.expires_at > site.clock.now()) else {
        let page = site.settings.link("/twitch");
        return Ok(format!("That code is used or too old. Get another at {page}"));
    };
    realm.link(account.id, &viewer.id).await?;
    Ok(format!("You now play as the account {}, here and on the web.", account.name))
}
