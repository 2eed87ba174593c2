//! Mail. It goes through the job queue, so an outage delays it and loses nothing.

use anyhow::{Context, Result};
use askama::Template;
use lettre::message::{Mailbox, MultiPart};
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
use time::Duration;

use super::clock::Clock;
use super::jobs::{self, Hopeless, Job};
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
            let file = folder.join(format!("{}.eml", uuid::Uuid::new_v4()));
            return Ok(tokio::fs::write(file, message.formatted()).await?);
        };
        AsyncSmtpTransport::<Tokio1Executor>::from_url(url)?
            .build::<Tokio1Executor>()
            .send(message)
            .await
            .context("SMTP")?;
        Ok(())
    }

    fn message(&self, from: &Mailbox) -> Result<Message> {
        let to = self.to.parse().map_err(|_| Hopeless("the address is not valid".into()))?;
        let (text, html) =
            (TextPart { letter: self }.render()?, HtmlPart { letter: self }.render()?);
        let message =
            Message::builder().from(from.clone()).to(Mailbox::new(None, to)).subject(&self.subject);
        Ok(message.multipart(MultiPart::alternative_plain_html(text, html))?)
    }
}
