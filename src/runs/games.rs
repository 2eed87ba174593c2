//! The list of games.

use utoipa::ToSchema;

use super::log::StoredEvent;
use super::position::{DynGame, Outcome, tell};
use super::replay::Chapter;
use super::staged::{GameInfo, GameUi, Lobby};
use crate::rules::codex::Codex;
use crate::rules::game::{Access, Achievement, Class, RunContext, Setup};
use crate::rules::{duel, gauntlet, trail, village};
use crate::web::{Error, Page, Result};

/// The first is the main game.
pub static GAMES: &[GameKind] = &[
    GameKind::of::<gauntlet::Gauntlet>(),
    GameKind::of::<duel::Duel>(),
    GameKind::of::<village::Village>(),
    GameKind::of::<trail::Trail>(),
];

/// All that the player can see. Its shape depends on the game.
#[derive(serde::Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the API")]
pub enum AnyView {
    Gauntlet(Box<gauntlet::View>),
    Duel(Box<duel::View>),
    Village(Box<village::View>),
    Trail(Box<trail::View>),
}

type Started = (Box<dyn DynGame>, Outcome);

pub struct GameKind {
    pub slug: &'static str,
    pub info: GameInfo,
    pub variants: &'static [&'static str],
    pub has_paywall: bool,
    pub classes: fn(&str) -> Vec<Class>,
    pub achievements: fn() -> Vec<Achievement>,
    pub help: fn(&Page) -> askama::Result<String>,
    pub(super) lobby: fn(&Lobby) -> askama::Result<String>,
    pub(super) chapters: fn(&[StoredEvent]) -> Vec<Chapter>,
    pub(super) replay_stage: fn(&[StoredEvent], usize, &Codex) -> askama::Result<String>,
    pub(super) format: i16,
    pub(super) start: fn(&Setup, RunContext) -> Result<Started>,
    pub(super) load: fn(&str) -> Result<Box<dyn DynGame>>,
}

impl GameKind {
    const fn of<G: GameUi>() -> Self {
        Self {
            slug: G::SLUG,
            info: G::INFO,
            variants: G::VARIANTS,
            has_paywall: G::HAS_PAYWALL,
            classes: G::classes,
            help: G::help,
            lobby: G::lobby,
            achievements: G::achievements,
            chapters: G::chapters,
            replay_stage: G::replay_stage,
            format: G::FORMAT,
            start: |setup, world| {
                let (game, events) = G::start(setup, world)?;
                let outcome = tell(&game, &events, world.codex)?;
                Ok((Box::new(game), outcome))
            },
            load: |state| Ok(Box::new(serde_json::from_str::<G>(state)?)),
        }
    }

    /// The game that `typed` names, or the main one.
    pub fn named(typed: Option<&str>) -> Result<&'static Self> {
        let slugs: Vec<_> = GAMES.iter().map(|game| game.slug).collect();
        Ok(&GAMES[one_of("game", &slugs, typed)?])
    }

    /// The game whose page has `slug` in its address.
    pub fn at(slug: &str) -> Result<&'static Self> {
        Self::named(Some(slug)).map_err(|_| Error::not_found("There is no such game."))
    }

    pub fn is_main(&self) -> bool {
        self.slug == GAMES[0].slug
    }

    pub fn has_variant(&self, variant: &str) -> bool {
        self.variants.contains(&variant)
    }

    /// What a player's access amounts to in this game.
    pub fn access(&self, of_player: Access) -> Access {
        if self.has_paywall { of_player } else { Access::Premium }
    }

    /// The class that `typed` names, or the variant's first, if it has any.
    pub fn class(&self, variant: &str, typed: Option<&str>) -> Result<Option<&'static str>> {
        let slugs: Vec<_> = (self.classes)(variant).iter().map(|class| class.slug).collect();
        if slugs.is_empty() && typed.is_some() {
            return Err(Error::invalid(format!("The {variant} variant has no classes.")));
        }
        let reworded = slugs.iter().find(|slug| typed.map(words) == Some(words(slug))).copied();
        Ok(slugs.get(one_of("class", &slugs, reworded.or(typed))?).copied())
    }

    /// The variant that `typed` names, or the default one.
    pub fn variant(&self, typed: Option<&str>) -> Result<&'static str> {
        Ok(self.variants[one_of("variant", self.variants, typed)?])
    }
}

/// In order, so that "Rogue+Knight" names the class `knight-rogue`.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    words.sort();
    words
}

fn one_of(field: &str, known: &[&str], typed: Option<&str>) -> Result<usize> {
    let Some(typed) = typed else { return Ok(0) };
    let found = known.iter().position(|known| known.eq_ignore_ascii_case(typed.trim()));
    found.ok_or_else(|| Error::invalid(format!("{field} must be one of: {}.", known.join(", "))))
}
