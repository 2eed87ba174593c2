//! Files that wait for an admin to confirm their preview.

use time::Duration;
use uuid::Uuid;

use super::files::File;
use crate::web::{Error, Result, Site};

const PREVIEW_LASTS: Duration = Duration::DAY;

pub async fn keep(site: &Site, file: &File) -> sqlx::Result<Uuid> {
    let (id, now) = (Uuid::new_v4(), site.clock.now());
    sqlx::query!(
        "with expired as (delete from codex_imports where uploaded_at <= $5)
         insert into codex_imports (id, file_name, bytes, uploaded_at) values ($1, $2, $3, $4)",
        id,
        file.name,
        file.bytes,
        now,
        now - PREVIEW_LASTS,
    )
    .execute(&site.db)
    .await?;
    Ok(id)
}

pub async fn get(site: &Site, id: Uuid) -> Result<File> {
    let file = sqlx::query_as!(
        File,
        "select file_name as name, bytes from codex_imports where id = $1 and uploaded_at > $2",
        id,
        site.clock.now() - PREVIEW_LASTS,
    );
    let file = file.fetch_optional(&site.db).await?;
    file.ok_or_else(|| Error::not_found("That preview has expired. Choose the file again."))
}
