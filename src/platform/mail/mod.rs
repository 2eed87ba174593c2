//! Mail. It goes through the job queue, so an outage delays it and loses nothing.

pub mod folder;
mod smtp;

use anyhow::Result;
use askama::Template;
use lettre::Message;
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Mailbox, MultiPart};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
use time::Duration;
use uuid::Uuid;

use super::clock::Clock;
use super::jobs::{self, Job, PermanentFailure};
use super::settings::Settings;

/// All of it is plain text, which the templates escape.
#[derive(Serialize, Deserialize)]
pub struct Mail {
    pub to: String,
    /// The account whose address that is.
    pub player: Option<i64>,
    pub subject: String,
    pub paragraphs: Vec<String>,
    pub link: Option<Link>,
}

#[derive(Serialize, Deserialize)]
pub struct Link {
    pub label: String,
    pub url: String,
}

impl Job for Mail {
    const KIND: &'static str = "mail";
    type Context = Settings;

    async fn run(mut self, settings: &Settings) -> Result<()> {
        if let (Some(link), Some(_)) = (&mut self.link, &settings.smtp_url) {
            link.url = settings.absolute_link(&link.url)?;
        }
        let message = self.message(&settings.mail_from)?;
        match &settings.smtp_url {
            Some(url) => smtp::send(url, settings.public_url.as_ref(), message).await,
            None => Ok(folder::write(settings, self.player, &message).await?),
        }
    }
}

#[derive(Template)]
#[template(path = "platform/mail.txt", whitespace = "preserve")]
struct TextPart<'a> {
    mail: &'a Mail,
}

#[derive(Template)]
#[template(path = "platform/mail.html")]
struct HtmlPart<'a> {
    mail: &'a Mail,
}

impl Mail {
    /// Pass the transaction that the mail tells of.
    pub async fn enqueue(&self, db: impl PgExecutor<'_>, clock: &Clock) -> sqlx::Result<()> {
        jobs::enqueue(db, clock, self, Duration::ZERO).await
    }

    fn message(&self, from: &Mailbox) -> Result<Message> {
        let to =
            self.to.parse().map_err(|_| PermanentFailure("the address is not valid".into()))?;
        let (text, html) = (TextPart { mail: self }.render()?, HtmlPart { mail: self }.render()?);
        // Keeps out-of-office replies from coming back.
        let automatic = HeaderName::new_from_ascii_str("Auto-Submitted");
        Ok(Message::builder()
            .from(from.clone())
            .to(Mailbox::new(None, to))
            .subject(&self.subject)
            .message_id(Some(format!("<{}@{}>", Uuid::new_v4(), from.email.domain())))
            .raw_header(HeaderValue::new(automatic, "auto-generated".into()))
            .multipart(MultiPart::alternative_plain_html(text, html))?)
    }
}
