//! The links from one board to the others: by game, then variant, then class.

use super::ranking::Board;
use crate::games::GAMES;
use crate::runs::{Contest, GameKind};

pub struct Row {
    pub label: &'static str,
    pub tabs: Vec<Tab>,
}

pub struct Tab {
    pub label: String,
    pub path: String,
    pub is_shown: bool,
}

pub fn rows(shown: &Board) -> Vec<Row> {
    let path =
        |game, variant, class| Board { game, variant, class, contest: Contest::Standard }.path();
    let games = GAMES.iter().map(|game: &'static GameKind| Tab {
        label: game.info.short_name().to_owned(),
        path: path(game, game.variants[0], None),
        is_shown: game.slug == shown.game.slug,
    });
    let ranked =
        shown.game.variants.iter().filter(|variant| !Contest::UNRANKED_VARIANTS.contains(variant));
    let variants = ranked.map(|variant| Tab {
        label: variant[..1].to_uppercase() + &variant[1..],
        path: path(shown.game, variant, None),
        is_shown: *variant == shown.variant,
    });
    let classes = (shown.game.classes)(shown.variant).into_iter().map(|class| Tab {
        label: class.label.to_owned(),
        path: path(shown.game, shown.variant, Some(class.slug)),
        is_shown: Some(class.slug) == shown.class,
    });
    let rows = [
        Row { label: "Games", tabs: games.collect() },
        Row { label: "Variants", tabs: variants.collect() },
        Row { label: "Classes", tabs: classes.collect() },
    ];
    rows.into_iter().filter(|row| row.tabs.len() > 1).collect()
}
