//! Between chat and the Realm: commands and subscriptions go in, replies and announcements come out.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use tokio::sync::mpsc::Receiver;

use super::bot::Bot;
use super::events::{Activity, Viewer};
use super::link_codes;
use super::whispers::Whispers;
use crate::realm::{self, Sender};
use crate::rules::realm::feed::LineKind;
use crate::web::Result;

const READ_FEED_EVERY: Duration = Duration::from_millis(500);

/// A message's id is its key in the Realm, so a repeat does nothing, even on another server.
pub async fn answer(bot: &Bot<'_>, mut heard: Receiver<(String, Activity)>) {
    let mut whispers = Whispers::default();
    while let Some((id, activity)) = heard.recv().await {
        let key = format!("twitch {id}");
        match activity {
            Activity::Subscription { by } => {
                if let Err(error) = boost(bot, &key, &by).await {
                    tracing::warn!("a subscription brought no boost: {error}");
                }
            }
            Activity::Command { viewer, text } => {
                let reply = match execute(bot, &mut whispers, &viewer, &text, &key).await {
                    Ok(reply) => reply,
                    // Telling off a flood would only add to it.
                    Err(error) if error.status == StatusCode::TOO_MANY_REQUESTS => None,
                    Err(error) => Some(error.detail),
                };
                if let Some(reply) = reply {
                    bot.outbox().reply(&viewer.login, &reply, Instant::now());
                }
            }
        }
    }
}

async fn boost(bot: &Bot<'_>, key: &str, subscriber: &str) -> sqlx::Result<()> {
    let mut tx = bot.site.db.begin().await?;
    realm::boost(&mut tx, bot.site, key, subscriber).await?;
    tx.commit().await
}

/// Gives what to say in chat.
async fn execute(
    bot: &Bot<'_>,
    whispers: &mut Whispers,
    viewer: &Viewer,
    text: &str,
    key: &str,
) -> Result<Option<String>> {
    if let Some(code) = link_codes::code_in(text) {
        return Ok(Some(link_codes::claim(bot.site, viewer, &code).await?.into()));
    }
    let Viewer { id, login, display_name, is_subscriber } = viewer.clone();
    let sender = Sender::Twitch { id, login, display_name, is_subscriber };
    let answer = bot.realm.command(&sender, text, Some(key)).await?;
    // A word that the Realm does not know is most likely for another of the channel's bots.
    let Some(answer) = answer.filter(|answer| !answer.is_repeat && !answer.is_unknown) else {
        return Ok(None);
    };
    let whole = answer.replies.join(" ");
    // A whisper can vanish, so chat still gets the gist.
    if answer.is_private
        && let Some((gist, _)) = whole.split_once(". ")
        && whispers.send(bot, &viewer.id, &whole).await
    {
        return Ok(Some(format!("{gist}. (More by whisper.)")));
    }
    Ok(Some(whole).filter(|reply| !reply.is_empty()))
}

/// Starts from now: what happened while no server was in chat is stale.
pub async fn announce(bot: &Bot<'_>) {
    let mut told = None;
    loop {
        // An outage is logged elsewhere, and the next round reads on from the same line.
        told = queue_announcements(bot, told).await.ok().or(told);
        tokio::time::sleep(READ_FEED_EVERY).await;
    }
}

async fn queue_announcements(bot: &Bot<'_>, after: Option<i64>) -> sqlx::Result<i64> {
    let Some(after) = after else { return realm::last_line(bot.site).await };
    let lines = realm::announcements(bot.site, after).await?;
    for line in &lines {
        bot.outbox().announce(&line.text, line.kind == LineKind::Attack, Instant::now());
    }
    Ok(lines.last().map_or(after, |line| line.id))
}
