//! Most polls find nothing new. This tells them so without loading the run's state.

use sqlx::PgConnection;
use time::Date;
use uuid::Uuid;

use super::games::GAMES;
use super::secrecy::Secrecy;
use super::{Run, Status};
use crate::rules::game::Access;
use crate::web::batch::{self, Lookup};
use crate::web::{Player, PlayerId, Result, Site};

#[derive(Clone)]
struct PollRow {
    id: Uuid,
    game: String,
    day: Option<Date>,
    version: i32,
    status: Status,
    premium: bool,
    player_id: PlayerId,
    owner_premium: bool,
    watchable: bool,
}

impl Lookup for PollRow {
    type Key = Uuid;

    fn key(&self) -> &Uuid {
        &self.id
    }

    async fn fetch(db: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            r#"select run.* from unnest((select $1::uuid[])) wanted, lateral (
                   select r.id, r.game, r.day, r.version, r.status as "status: Status", r.premium,
                       r.player_id, p.premium as owner_premium, p.watchable
                   from runs r join players p on p.id = r.player_id
                   where r.id = wanted limit 1
               ) run"#,
            ids,
        )
        .fetch_all(db)
        .await
    }
}

impl Run {
    pub(super) fn entity_tag(&self, viewer: Option<&Player>) -> String {
        entity_tag(self.version, self.belongs_to(viewer))
    }
}

/// Weak, since compression changes the bytes.
fn entity_tag(version: i32, is_player: bool) -> String {
    format!("W/\"{version}-{}\"", if is_player { "player" } else { "watcher" })
}

/// The run's tag, if it is among those `known` and the viewer may still see the run.
pub async fn unchanged(
    site: &Site,
    id: Uuid,
    viewer: Option<&Player>,
    known: &str,
) -> Result<Option<String>> {
    let Some(run) = batch::look_up::<PollRow>(site, id).await? else { return Ok(None) };
    let Some(game) = GAMES.iter().find(|game| game.slug == run.game) else { return Ok(None) };
    let is_player = viewer.is_some_and(|viewer| viewer.id == run.player_id);
    let is_visible = is_player || Secrecy::of(site, run.day, run.status, run.watchable).is_none();
    let is_premium = game.access(site.access(run.owner_premium)) == Access::Premium;
    let has_news = run.status == Status::Live && is_premium != run.premium;
    let tag = entity_tag(run.version, is_player);
    Ok((is_visible && !has_news && known.contains(tag.trim_start_matches("W/"))).then_some(tag))
}
