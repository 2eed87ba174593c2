//! Deleting one's account.

use askama::Template;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use tower_sessions::Session;

use crate::accounts::credentials::VerifiedPassword;
use crate::accounts::{Refused, Username, mail, mail_files, moderation};
use crate::platform::jobs::Job;
use crate::platform::mail::Mail;
use crate::realm;
use crate::web::extract::Form;
use crate::web::{Faults, Member, Page, Result, Site, html};

#[derive(Template)]
#[template(path = "accounts/delete.html")]
struct DeletePage<'a> {
    page: Page,
    member: Member,
    typed_name: &'a str,
    faults: Faults,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Confirmation {
    name: String,
    current: String,
}

pub async fn form(member: Member, page: Page) -> Result<Html<String>> {
    html(&DeletePage { page, member, typed_name: "", faults: Faults::default() })
}

pub async fn submit(
    State(site): State<Site>,
    member: Member,
    page: Page,
    session: Session,
    Form(typed): Form<Confirmation>,
) -> Result<Response> {
    if let Err(refused) = delete(&site, &member, &typed).await {
        let form = DeletePage { page, member, typed_name: &typed.name, faults: refused.faults() };
        return Ok(refused.shown_on(&form));
    }
    session.flush().await?;
    Ok(Redirect::to("/login?done=deleted").into_response())
}

async fn delete(site: &Site, member: &Member, typed: &Confirmation) -> Result<(), Refused> {
    if Username::key_of(&typed.name) != Username::key_of(&member.name) {
        return Err(Refused::at("name", format!("Type {} to show that you mean it.", member.name)));
    }
    let verified = VerifiedPassword::verify(site, member.id, &typed.current).await?;
    let mut tx = site.db.begin().await?;
    moderation::ensure_other_admin(&mut tx, member.id).await?;
    verified.lock_account(&mut *tx).await?;
    let gone = sqlx::query!(
        r#"delete from players where id = $1 returning email as "email!", email_confirmed"#,
        member.id
    )
    .fetch_one(&mut *tx)
    .await?;
    if site.settings.smtp_url.is_none() {
        // Mail that is still queued would become files after the rest have gone.
        sqlx::query!(
            "delete from jobs where kind = $1 and payload->'player' = to_jsonb($2::bigint)",
            Mail::KIND,
            member.id
        )
        .execute(&mut *tx)
        .await?;
    } else if gone.email_confirmed {
        let to = mail::Recipient { player: member.id, name: &member.name, address: &gone.email };
        mail::deleted(to).enqueue(&mut *tx, &site.clock).await?;
    }
    realm::forget_account(&mut tx, member.id).await?;
    tx.commit().await?;
    mail_files::clear_stale(site).await;
    Ok(())
}
