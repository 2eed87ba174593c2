//! Making an account, from the sign-up form or the command line.

use serde::Deserialize;

use super::email::Email;
use super::links::{self, Purpose};
use super::password;
use super::username::Username;
use crate::platform::database::broken_constraint;
use crate::web::{Faults, PlayerId, Result, Site};

/// As typed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Application {
    pub username: String,
    pub email: String,
    pub password: String,
}

#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub confirmed: bool,
    pub admin: bool,
    pub premium: bool,
}

/// A `guest` becomes the account, and so keeps their runs.
pub async fn create(
    site: &Site,
    application: &Application,
    standing: Standing,
    guest: Option<PlayerId>,
) -> Result<Result<PlayerId, Faults>> {
    let mut faults = Faults::default();
    let name = faults.check("username", Username::parse(&application.username));
    let email = faults.check("email", Email::parse(&application.email));
    let known = [application.username.as_str(), application.email.as_str()];
    let hash =
        faults.check("password", password::accept(site, &application.password, &known).await?);
    let (Some(name), Some(email), Some(hash)) = (name, email, hash) else { return Ok(Err(faults)) };

    let needs_letter = !site.trusts_address(standing.confirmed)
        && links::mailbox_has_room(site, email.as_str(), Purpose::Confirm).await?;

    let mut tx = site.db.begin().await?;
    let created = sqlx::query_scalar!(
        r#"with former_guest as (
               update players set name = $2, name_key = $3, name_shape = $4, email = $5,
                   password_hash = $6, email_confirmed = $7, admin = $8, premium = $9, created_at = $10
               where id = $1 and name is null and heir_id is null
               returning id
           ), newcomer as (
               insert into players (name, name_key, name_shape, email,
                   password_hash, email_confirmed, admin, premium, created_at)
               select $2, $3, $4, $5, $6, $7, $8, $9, $10 where not exists (select from former_guest)
               returning id
           )
           select id as "id!" from former_guest union all select id from newcomer"#,
        guest,
        name.as_str(),
        Username::key_of(name.as_str()),
        name.shape(),
        email.as_str(),
        hash,
        standing.confirmed,
        standing.admin,
        standing.premium,
        site.clock.now(),
    )
    .fetch_one(&mut *tx)
    .await;
    let id = match created {
        Ok(id) => id,
        Err(error) => return Ok(Err(clash(&error).ok_or(error)?)),
    };
    if needs_letter {
        links::post(&mut tx, site, id, Purpose::Confirm, email.as_str()).await?;
    }
    tx.commit().await?;
    Ok(Ok(id))
}

fn clash(error: &sqlx::Error) -> Option<Faults> {
    Some(match broken_constraint(error)? {
        "name_taken" => Faults::one("username", "That name is taken. Choose another."),
        "name_looks_taken" => Faults::one(
            "username",
            "That name looks too much like one that is taken. Choose another.",
        ),
        // Only a confirmed address can clash, so no public form ever says this.
        "email_taken" => Faults::one("email", "Another account has that address. Use another."),
        _ => return None,
    })
}
