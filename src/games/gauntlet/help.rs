//! The Gauntlet's help, which takes its numbers from the rules.

use askama::Template;

use crate::rules::codex::{Effect, Kind};
use crate::rules::gauntlet::{Pattern, Rarity, tuning};
use crate::runs::DAILY_OVERTIME;
use crate::web::Page;

#[derive(Template)]
#[template(path = "games/gauntlet/help.html")]
pub struct Help<'a> {
    pub page: &'a Page,
}
