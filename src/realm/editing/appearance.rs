//! Icons and colours that suit a place.

use crate::rules::realm::world::{Place, PlaceKind};

/// An icon, its colour, and the words in a name that call for them.
const APPEARANCES: &[(&str, &str, &[&str])] = &[
    ("village", "#c9a15a", &["town", "village", "hamlet", "city", "market"]),
    ("castle", "#a9b4cc", &["castle", "palace", "citadel", "keep", "fortress"]),
    ("dinosaur-bones", "#d1604a", &["lair", "den", "pit"]),
    ("hills", "#8fae6a", &["hill", "moor", "down", "plain"]),
    ("wheat", "#a3b34f", &["field", "farm", "meadow"]),
    ("fruit-tree", "#8fc15a", &["orchard", "garden", "grove"]),
    ("forest", "#4c9a5c", &["forest", "wood"]),
    ("jungle", "#3fa77a", &["jungle"]),
    ("mushrooms", "#c98bb0", &["mushroom"]),
    ("river", "#4f9bd1", &["river", "stream", "lake", "ford"]),
    ("waterfall", "#6fb7e0", &["waterfall", "fall"]),
    ("big-wave", "#3f86c9", &["sea", "ocean", "coast", "shore", "beach"]),
    ("island", "#58b8b0", &["island", "isle"]),
    ("anchor", "#7fa3c0", &["port", "harbour", "harbor", "dock"]),
    ("stone-bridge", "#a8a08f", &["bridge"]),
    ("swamp", "#6f8f62", &["swamp", "marsh", "marshe", "bog", "fen"]),
    ("mountains", "#9aa0a8", &["mountain", "peak", "cliff", "pass"]),
    ("volcano", "#e0703c", &["volcano", "lava", "hell"]),
    ("iceberg", "#a8dcec", &["ice", "glacier", "tundra", "snow"]),
    // The script's own files spell it with a second s.
    ("desert", "#dcae58", &["desert", "dessert", "dune", "sand", "waste"]),
    ("oasis", "#7cc4a0", &["oasis"]),
    ("cave-entrance", "#8c7b99", &["cave", "cavern", "grotto"]),
    ("gold-mine", "#c2a04e", &["mine", "quarry"]),
    ("ancient-ruins", "#b3977a", &["ruin"]),
    ("greek-temple", "#d6cdb4", &["temple", "shrine"]),
    ("evil-tower", "#9a86c9", &["tower", "spire"]),
    ("dungeon-gate", "#8f8a9c", &["dungeon", "prison", "sewer"]),
    ("graveyard", "#8a9a94", &["graveyard", "cemetery"]),
    ("crypt-entrance", "#76a39b", &["crypt", "tomb", "catacomb"]),
    ("camping-tent", "#c98f5a", &["camp"]),
    ("vortex", "#a262c9", &["abyss", "void", "rift"]),
    ("falling-star", "#e8d9ff", &["star", "sky"]),
];

pub fn icons() -> impl Iterator<Item = &'static str> {
    APPEARANCES.iter().map(|(icon, ..)| *icon)
}

/// Whether the name has one of the words, or its plural.
pub fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    let mut own = name.split(|c: char| !c.is_alphabetic());
    own.any(|word| words.contains(&word) || words.contains(&word.trim_end_matches('s')))
}

pub fn new_place(name: String, kind: PlaceKind) -> Place {
    let fallback = if kind.has_monsters() { "hill" } else { kind.slug() };
    let look = |name: &str| APPEARANCES.iter().find(|(.., words)| has_word(name, words));
    let (icon, colour, _) =
        *look(&name).or_else(|| look(fallback)).expect("a test tries each kind");
    let (icon, colour) = (icon.into(), colour.into());
    Place { name, kind, difficulty: 1, reward: 2, monsters: Vec::new(), icon, colour }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_looks_like_its_name_or_else_like_its_kind() {
        assert!(icons().all(crate::web::art::is_icon));
        assert_eq!(new_place("Salt Marshes".into(), PlaceKind::Wild).icon, "swamp");
        let plain = PlaceKind::ALL.map(|kind| new_place("Seattle".into(), kind).icon);
        assert_eq!(plain, ["village", "castle", "hills", "hills", "dinosaur-bones"]);
    }
}
