//! A stored run, loaded with its state and the Codex that it began with.

use std::sync::Arc;

use time::{Date, OffsetDateTime};
use uuid::Uuid;

use super::games::GameKind;
use super::position::DynGame;
use super::secrecy::Secrecy;
use super::stored::Stored;
use crate::rules::codex::Codex;
use crate::rules::dice::Seed;
use crate::rules::game::{Access, Summary};
use crate::web::batch::{self, Lookup};
use crate::web::{Error, Player, PlayerId, Result, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "run_status", rename_all = "lowercase")]
pub enum Status {
    Live,
    /// It ended by the rules, and has a score.
    Finished,
    Abandoned,
}

pub struct Run {
    pub id: Uuid,
    pub owner: Player,
    pub game: &'static GameKind,
    pub variant: String,
    /// The UTC day of a daily run.
    pub day: Option<Date>,
    /// The run that a challenge answers.
    pub rival: Option<Uuid>,
    pub version: i32,
    pub status: Status,
    pub struck: bool,
    pub started_at: OffsetDateTime,
    pub ended_at: Option<OffsetDateTime>,
    /// When its score became final.
    pub scored_at: Option<OffsetDateTime>,
    /// When the actions so far would be over, in a game where they take time.
    pub(super) busy_until: Option<OffsetDateTime>,
    /// What the rules were last told, which the owner's may since have left behind.
    pub access: Access,
    pub(super) secrecy: Option<Secrecy>,
    pub(super) seed: Seed,
    pub(super) codex_revision: i32,
    pub(super) codex: Arc<Codex>,
    pub(super) position: Box<dyn DynGame>,
}

impl Run {
    pub async fn find(site: &Site, id: Uuid) -> Result<Self> {
        let row = batch::look_up::<Stored>(site, id).await?;
        row.ok_or_else(|| Error::not_found("There is no such run."))?.load(site).await
    }

    /// In the order of `ids`, leaving out any that are gone.
    pub async fn find_all(site: &Site, ids: &[Uuid]) -> Result<Vec<Self>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let mut rows = Stored::fetch(&mut *site.db.acquire().await?, ids).await?;
        rows.sort_by_key(|row| ids.iter().position(|id| id == row.key()));
        let mut runs = Vec::with_capacity(rows.len());
        for row in rows {
            runs.push(row.load(site).await?);
        }
        Ok(runs)
    }

    /// The player's live runs: one a game at most.
    pub async fn live(site: &Site, player: PlayerId) -> Result<Vec<Self>> {
        let ids = sqlx::query_scalar!(
            "select id from runs where player_id = $1 and status = 'live' order by game",
            player
        )
        .fetch_all(&site.db)
        .await?;
        Self::find_all(site, &ids).await
    }

    pub async fn live_in(site: &Site, player: PlayerId, game: &str) -> Result<Option<Self>> {
        let id = sqlx::query_scalar!(
            "select id from runs where player_id = $1 and game = $2 and status = 'live'",
            player,
            game
        );
        match id.fetch_optional(&site.db).await? {
            Some(id) => Ok(Self::find_all(site, &[id]).await?.pop()),
            None => Ok(None),
        }
    }

    pub fn belongs_to(&self, player: Option<&Player>) -> bool {
        player.is_some_and(|player| player.id == self.owner.id)
    }

    pub fn is_live(&self) -> bool {
        self.status == Status::Live
    }

    /// Such as "The Duel, party" or, for the main game's standard run, nothing.
    pub fn kind(&self) -> Option<String> {
        match (self.game.is_main(), self.variant == self.game.variants[0]) {
            (true, true) => None,
            (false, true) => Some(self.game.info.name.to_owned()),
            (_, false) => Some(format!("{}, {}", self.game.info.name, self.variant)),
        }
    }

    pub fn class(&self) -> Option<&'static str> {
        self.position.class()
    }

    pub fn path(&self) -> String {
        format!("/runs/{}", self.id)
    }

    pub fn player_name(&self) -> &str {
        self.owner.name.as_deref().unwrap_or("A guest")
    }

    pub fn score(&self) -> Option<u64> {
        self.position.score()
    }

    /// Pages show a score to premium players only.
    pub fn shown_score(&self) -> Option<u64> {
        self.score().filter(|_| self.access == Access::Premium)
    }

    pub fn summary(&self) -> Summary {
        self.position.summary(&self.codex)
    }

    pub fn opponent(&self) -> Option<Summary> {
        self.position.opponent(&self.codex)
    }

    pub fn sheet(&self) -> askama::Result<String> {
        self.position.sheet(&self.codex)
    }
}
