//! The pages where a game is chosen and begun.

use askama::Template;
use axum::extract::State;
use axum::response::Html;

use super::Run;
use super::games::{GAMES, GameKind};
use super::staged::Lobby;
use crate::codex::revisions;
use crate::web::extract::Path;
use crate::web::{Page, Result, Site, html};

#[derive(Template)]
#[template(path = "runs/games.html")]
struct GamesPage {
    page: Page,
    live: Vec<Run>,
}

impl GamesPage {
    fn live_in(&self, game: &GameKind) -> Option<&Run> {
        self.live.iter().find(|run| run.game.slug == game.slug)
    }
}

#[derive(Template)]
#[template(path = "runs/lobby.html")]
struct LobbyPage {
    page: Page,
    game: &'static GameKind,
    body: String,
}

pub async fn all(State(site): State<Site>, page: Page) -> Result<Html<String>> {
    let live = match &page.player {
        Some(player) => Run::live(&site, player.id).await?,
        None => Vec::new(),
    };
    html(&GamesPage { page, live })
}

pub async fn one(
    State(site): State<Site>,
    page: Page,
    Path(slug): Path<String>,
) -> Result<Html<String>> {
    let game = GameKind::at(&slug)?;
    let live = live_run(&site, &page, game.slug).await?;
    let codex = revisions::current(&site).await?.codex;
    let body = (game.lobby)(&Lobby { page: &page, codex: &codex, live: live.as_ref() })?;
    html(&LobbyPage { page, game, body })
}

pub async fn live_run(site: &Site, page: &Page, game: &str) -> Result<Option<Run>> {
    match &page.player {
        Some(player) => Run::live_in(site, player.id, game).await,
        None => Ok(None),
    }
}
