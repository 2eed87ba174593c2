//! The top ten is a query over the stored runs, so there is no table of scores to keep in step.

use std::cmp::Reverse;

use time::{Date, OffsetDateTime};
use uuid::Uuid;

use super::games::GameKind;
use super::{Run, challenge, daily};
use crate::rules::game::Access;
use crate::web::{Result, Site};

pub const PLACES: usize = 10;

/// The runs that rank against each other.
pub struct Board<'a> {
    pub game: &'static GameKind,
    pub variant: &'a str,
    /// Each daily has a board of its own.
    pub day: Option<Date>,
}

/// Where a finished run stands.
pub enum Standing {
    Placed(usize),
    /// It would hold this place if its player had an account that may rank.
    WouldPlace(usize),
    /// It needed this many more points.
    Short(u64),
    /// A daily run that ended after its board had closed.
    Late,
    Unranked,
}

struct Ranked {
    id: Uuid,
    score: i64,
    ended_at: OffsetDateTime,
}

impl Ranked {
    /// The order of the queries below: a tie goes to the run that ended first.
    fn order(&self) -> impl Ord {
        (Reverse(self.score), self.ended_at, self.id)
    }
}

pub async fn top_ten(site: &Site, board: &Board<'_>) -> Result<Vec<Run>> {
    let ids: Vec<_> = best(site, board).await?.iter().map(|ranked| ranked.id).collect();
    Run::find_all(site, &ids).await
}

pub async fn standing(site: &Site, run: &Run) -> Result<Standing> {
    let (Some(score), Some(ended_at)) = (run.score(), run.ended_at) else {
        return Ok(Standing::Unranked);
    };
    if run.struck || run.access == Access::Free || run.variant == challenge::VARIANT {
        return Ok(Standing::Unranked);
    }
    if run.day.is_some_and(|day| ended_at >= daily::closes_at(day)) {
        return Ok(Standing::Late);
    }
    let best = best(site, &Board { game: run.game, variant: &run.variant, day: run.day }).await?;
    if let Some(index) = best.iter().position(|ranked| ranked.id == run.id) {
        return Ok(Standing::Placed(index + 1));
    }
    let this = Ranked { id: run.id, score: score.cast_signed(), ended_at };
    let ahead = best.iter().filter(|ranked| ranked.order() < this.order()).count();
    Ok(match best.last() {
        Some(last) if ahead == PLACES => Standing::Short(last.score.abs_diff(this.score) + 1),
        _ => Standing::WouldPlace(ahead + 1),
    })
}

async fn best(site: &Site, board: &Board<'_>) -> Result<Vec<Ranked>> {
    if board.variant == challenge::VARIANT {
        return Ok(Vec::new());
    }
    Ok(sqlx::query_as!(
        Ranked,
        r#"select r.id, r.score as "score!", r.ended_at as "ended_at!"
           from runs r join players p on p.id = r.player_id
           where r.game = $1 and r.variant = $2
             and coalesce(r.day, 'infinity') = coalesce($3::date, 'infinity')
             and r.ended_at < coalesce($4::timestamptz, 'infinity')
             and r.status = 'finished' and r.premium and not r.struck
             and p.name is not null and not p.banned
             and (p.premium or not $5) and (p.email_confirmed or not $6)
           order by r.score desc, r.ended_at, r.id
           limit $7"#,
        board.game.slug,
        board.variant,
        board.day,
        board.day.map(daily::closes_at),
        site.settings.paywall,
        site.settings.confirms_addresses(),
        PLACES as i64,
    )
    .fetch_all(&site.db)
    .await?)
}
