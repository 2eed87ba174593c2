//! Telling the admins of something that needs one of them.

use sqlx::PgConnection;

use super::Site;
use crate::platform::mail::{Link, Mail};

/// Pass the transaction that records the matter. `label` and `path` make the mail's link.
pub async fn mail(
    tx: &mut PgConnection,
    site: &Site,
    subject: &str,
    paragraphs: &[String],
    (label, path): (&str, &str),
) -> sqlx::Result<()> {
    let admins = sqlx::query!(
        r#"select distinct on (email) id, email as "email!" from players
           where admin and not banned and email is not null and (email_confirmed or not $1)"#,
        site.settings.confirms_addresses()
    );
    for admin in admins.fetch_all(&mut *tx).await? {
        let mail = Mail {
            to: admin.email,
            player: Some(admin.id),
            subject: subject.into(),
            paragraphs: paragraphs.into(),
            link: Some(Link { label: label.into(), url: site.settings.link(path) }),
        };
        mail.enqueue(&mut *tx, &site.clock).await?;
    }
    Ok(())
}
