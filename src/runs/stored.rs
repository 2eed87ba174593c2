//! A run's row, and how it becomes a [`Run`].

use axum::http::StatusCode;
use sqlx::PgConnection;
use time::{Date, OffsetDateTime};
use uuid::Uuid;

use super::games::GAMES;
use super::secrecy::Secrecy;
use super::{Run, Status};
use crate::codex::revisions;
use crate::rules::dice::Seed;
use crate::rules::game::Access;
use crate::web::batch::Lookup;
use crate::web::{Error, Player, PlayerId, Result, Site};

#[derive(Clone)]
pub struct Stored {
    id: Uuid,
    game: String,
    variant: String,
    day: Option<Date>,
    rival_id: Option<Uuid>,
    version: i32,
    status: Status,
    struck: bool,
    started_at: OffsetDateTime,
    ended_at: Option<OffsetDateTime>,
    scored_at: Option<OffsetDateTime>,
    busy_until: Option<OffsetDateTime>,
    premium: bool,
    seed: Vec<u8>,
    codex_revision: i32,
    state_format: i16,
    state: String,
    player_id: PlayerId,
    name: Option<String>,
    owner_premium: bool,
    admin: bool,
    email_confirmed: bool,
    watchable: bool,
}

impl Lookup for Stored {
    type Key = Uuid;

    fn key(&self) -> &Uuid {
        &self.id
    }

    async fn fetch(db: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            r#"select run.* from unnest((select $1::uuid[])) wanted, lateral (
                   select r.id, r.game, r.variant, r.day, r.rival_id, r.version, r.status as "status: Status",
                       r.struck, r.started_at, r.ended_at, r.scored_at, r.busy_until, r.premium, r.seed,
                       r.codex_revision, r.state_format, r.state::text as "state!", r.player_id,
                       p.name, p.premium as owner_premium, p.admin, p.email_confirmed, p.watchable
                   from runs r join players p on p.id = r.player_id
                   where r.id = wanted limit 1
               ) run"#,
            ids,
        )
        .fetch_all(db)
        .await
    }
}

impl Stored {
    pub async fn load(self, site: &Site) -> Result<Run> {
        let game =
            GAMES.iter().find(|game| game.slug == self.game && game.format >= self.state_format);
        let game = game.ok_or_else(|| {
            let detail = "This run was saved by a newer server. Try again shortly.";
            Error::new(StatusCode::SERVICE_UNAVAILABLE, detail)
        })?;
        let seed = self.seed.try_into().map_err(|_| Error::internal("a seed is not 32 bytes"))?;
        Ok(Run {
            id: self.id,
            owner: Player {
                id: self.player_id,
                is_confirmed: self.name.is_some() && site.trusts_address(self.email_confirmed),
                name: self.name,
                access: site.access(self.owner_premium),
                is_admin: self.admin,
            },
            game,
            variant: self.variant,
            day: self.day,
            rival: self.rival_id,
            secrecy: Secrecy::of(site, self.day, self.status, self.watchable),
            codex_revision: self.codex_revision,
            version: self.version,
            status: self.status,
            struck: self.struck,
            started_at: self.started_at,
            ended_at: self.ended_at,
            scored_at: self.scored_at,
            busy_until: self.busy_until,
            access: if self.premium { Access::Premium } else { Access::Free },
            seed: Seed::from_bytes(seed),
            codex: revisions::get(site, self.codex_revision).await?,
            position: (game.load)(&self.state)?,
        })
    }
}
