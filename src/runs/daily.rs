//! The daily run: one seed and one Codex revision a UTC day, and one try each.

use time::{Date, Duration, OffsetDateTime};
use uuid::Uuid;

use super::start::Origin;
use crate::rules::dice::Seed;
use crate::rules::game::Access;
use crate::web::{Error, Player, PlayerId, Result, Site};

pub const VARIANT: &str = "daily";

/// How long after its day a run may end and still rank. Without a limit, the day's seed could
/// never be shown, as a player still on the road could look ahead with it.
pub const OVERTIME: Duration = Duration::hours(3);

pub fn today(site: &Site) -> Date {
    site.clock.now().date()
}

/// When the day's board stops taking runs.
pub fn closes_at(day: Date) -> OffsetDateTime {
    day.midnight().assume_utc().saturating_add(Duration::DAY + OVERTIME)
}

pub fn may_enter(player: &Player) -> bool {
    player.is_confirmed && player.access == Access::Premium
}

/// The day's first run draws the seed, so it cannot be worked out from the date.
pub async fn origin(site: &Site, player: &Player) -> Result<Origin> {
    if !may_enter(player) {
        return Err(Error::forbidden(
            "The daily run is for confirmed accounts with premium access.",
        ));
    }
    let day = today(site);
    let daily = sqlx::query!(
        "insert into dailies (day, seed, codex_revision)
         select $1, $2, max(id) from codex_revisions
         on conflict (day) do update set day = excluded.day
         returning seed, codex_revision",
        day,
        &rand::random::<[u8; 32]>(),
    )
    .fetch_one(&site.db)
    .await?;
    let seed = daily.seed.try_into().map_err(|_| Error::internal("a seed is not 32 bytes"))?;
    Ok(Origin {
        seed: Seed::from_bytes(seed),
        codex_revision: daily.codex_revision,
        day: Some(day),
    })
}

/// The revision that today's runs have, or would if one began now.
pub async fn codex_revision(site: &Site) -> Result<i32> {
    let revision = sqlx::query_scalar!(
        r#"select coalesce((select codex_revision from dailies where day = $1), max(id)) as "id!"
           from codex_revisions"#,
        today(site),
    );
    Ok(revision.fetch_one(&site.db).await?)
}

pub async fn todays_try(site: &Site, player: PlayerId) -> Result<Option<Uuid>> {
    let run = sqlx::query_scalar!(
        "select id from runs where player_id = $1 and day = $2",
        player,
        today(site)
    );
    Ok(run.fetch_optional(&site.db).await?)
}

/// Whether anyone could still gain a place by knowing the day's seed.
pub async fn is_contested(site: &Site, day: Date) -> Result<bool> {
    if site.clock.now() >= closes_at(day) {
        return Ok(false);
    }
    let is_live = sqlx::query_scalar!(
        r#"select exists (select from runs where day = $1 and status = 'live') as "any!""#,
        day
    );
    Ok(day >= today(site) || is_live.fetch_one(&site.db).await?)
}

/// The nearest days before and after `day` that had a daily.
pub async fn neighbours(site: &Site, day: Date) -> Result<(Option<Date>, Option<Date>)> {
    let days = sqlx::query!(
        "select (select max(day) from dailies where day < $1) as before,
                (select min(day) from dailies where day > $1) as after",
        day,
    )
    .fetch_one(&site.db)
    .await?;
    Ok((days.before, days.after.or(Some(today(site)).filter(|today| *today > day))))
}
