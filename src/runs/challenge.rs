//! A challenge plays a finished run's seed and Codex again, unranked.

use uuid::Uuid;

use super::games::GameKind;
use super::start::Origin;
use super::{Run, secrecy};
use crate::web::{Error, Result, Site};

pub const VARIANT: &str = "challenge";
const ATTEMPTS_SHOWN: i64 = 10;

pub async fn origin(site: &Site, game: &GameKind, rival: Uuid) -> Result<Origin> {
    let rival = Run::find(site, rival).await?;
    if rival.game.slug != game.slug {
        return Err(Error::invalid(format!("That run is of another game: {}.", rival.game.slug)));
    }
    secrecy::check_seed_is_free(site, &rival).await?;
    Ok(Origin { seed: rival.seed, codex_revision: rival.codex_revision, day: None })
}

/// The best finished answers to a challenge.
pub async fn attempts(site: &Site, rival: Uuid) -> Result<Vec<Run>> {
    let ids = sqlx::query_scalar!(
        "select r.id from runs r join players p on p.id = r.player_id
         where r.rival_id = $1 and r.status = 'finished' and not r.struck and not p.banned
         order by r.score desc, r.ended_at, r.id limit $2",
        rival,
        ATTEMPTS_SHOWN,
    )
    .fetch_all(&site.db)
    .await?;
    Run::find_all(site, &ids).await
}
