//! Mail. It goes through the job queue, so an outage delays it and loses nothing.

use anyhow::{Result, anyhow};
use askama::Template;
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Mailbox, MultiPart};
use lettre::transport::smtp;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
use time::Duration;
use uuid::Uuid;

use super::clock::Clock;
use super::jobs::{self, Job, PermanentFailure};
use super::settings::Settings;

/// All of it is plain text, which the templates escape.
#[derive(Serialize, Deserialize)]
pub struct Letter {
    pub to: String,
    pub subject: String,
    pub paragraphs: Vec<String>,
    pub link: Option<Link>,
}

#[derive(Serialize, Deserialize)]
pub struct Link {
    pub label: String,
    pub url: String,
}

impl Job for Letter {
    const KIND: &'static str = "mail";
}

#[derive(Template)]
#[template(path = "platform/letter.txt", whitespace = "preserve")]
struct TextPart<'a> {
    letter: &'a Letter,
}

#[derive(Template)]
#[template(path = "platform/letter.html")]
struct HtmlPart<'a> {
    letter: &'a Letter,
}

impl Letter {
    /// Pass the transaction that the letter tells of.
    pub async fn post(&self, db: impl PgExecutor<'_>, clock: &Clock) -> sqlx::Result<()> {
        jobs::enqueue(db, clock, self, Duration::ZERO).await
    }

    pub async fn deliver(&self, settings: &Settings) -> Result<()> {
        let message = self.message(&settings.mail_from)?;
        let Some(url) = &settings.smtp_url else {
            let folder = settings.data_dir.join("mail");
            tokio::fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder).await?;
            let file = folder.join(format!("{}.eml", Uuid::new_v4()));
            return Ok(tokio::fs::write(file, message.formatted()).await?);
        };
        AsyncSmtpTransport::<Tokio1Executor>::from_url(url)?
            .build::<Tokio1Executor>()
            .send(message)
            .await
            .map_err(|error| explain(&error))?;
        Ok(())
    }

    fn message(&self, from: &Mailbox) -> Result<Message> {
        let to =
            self.to.parse().map_err(|_| PermanentFailure("the address is not valid".into()))?;
        let (text, html) =
            (TextPart { letter: self }.render()?, HtmlPart { letter: self }.render()?);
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

/// 550 to 554 refuse this letter for good. Anything else, a wrong password too, may be mended.
fn explain(error: &smtp::Error) -> anyhow::Error {
    let cause = format!("SMTP: {error}");
    match error.status().map(u16::from) {
        Some(550..=554) => PermanentFailure(cause).into(),
        _ => anyhow!(cause),
    }
}
