//! The top ten is a query over the stored runs, so there is no table of scores to keep in step.

use std::cmp::Reverse;

use time::OffsetDateTime;
use uuid::Uuid;

use super::Run;
use super::games::GameKind;
use crate::rules::game::Access;
use crate::web::{Result, Site};

pub const PLACES: usize = 10;

/// Where a finished run stands.
pub enum Standing {
    Placed(usize),
    /// It would hold this place if its player had an account that may rank.
    WouldPlace(usize),
    /// It needed this many more points.
    Short(u64),
    Unranked,
}

struct Ranked {
    id: Uuid,
    score: i64,
    ended_at: OffsetDateTime,
}

impl Ranked {
    /// The order of the query below: a tie goes to the run that ended first.
    fn order(&self) -> impl Ord {
        (Reverse(self.score), self.ended_at, self.id)
    }
}

pub async fn top_ten(site: &Site, game: &GameKind, variant: &str) -> Result<Vec<Run>> {
    let ids: Vec<_> = best(site, game, variant).await?.iter().map(|ranked| ranked.id).collect();
    Run::find_all(site, &ids).await
}

pub async fn standing(site: &Site, run: &Run) -> Result<Option<Standing>> {
    let (Some(score), Some(ended_at)) = (run.score(), run.ended_at) else { return Ok(None) };
    if run.struck || run.access == Access::Free {
        return Ok(Some(Standing::Unranked));
    }
    let best = best(site, run.game, &run.variant).await?;
    if let Some(index) = best.iter().position(|ranked| ranked.id == run.id) {
        return Ok(Some(Standing::Placed(index + 1)));
    }
    let this = Ranked { id: run.id, score: score.cast_signed(), ended_at };
    let ahead = best.iter().filter(|ranked| ranked.order() < this.order()).count();
    Ok(Some(match best.last() {
        Some(last) if ahead == PLACES => Standing::Short(last.score.abs_diff(this.score) + 1),
        _ => Standing::WouldPlace(ahead + 1),
    }))
}

async fn best(site: &Site, game: &GameKind, variant: &str) -> Result<Vec<Ranked>> {
    Ok(sqlx::query_as!(
        Ranked,
        r#"select r.id, r.score as "score!", r.ended_at as "ended_at!"
           from runs r join players p on p.id = r.player_id
           where r.game = $1 and r.variant = $2 and r.status = 'finished' and r.premium and not r.struck
             and p.name is not null and not p.banned and (p.premium or not $3)
             and (p.email_confirmed or not $5)
           order by r.score desc, r.ended_at, r.id
           limit $4"#,
        game.slug,
        variant,
        site.settings.paywall,
        PLACES as i64,
        site.settings.confirms_addresses(),
    )
    .fetch_all(&site.db)
    .await?)
}
