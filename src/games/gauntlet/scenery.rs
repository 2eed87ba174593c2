//! The scenes and icons that dress the Gauntlet.

use crate::rules::battle::Effect;
use crate::rules::gauntlet::{Action, Boon};
use crate::web::art;

/// The wins at which each region begins, its scene under `static/scenes/`, and its name.
const REGIONS: [(u32, &str, &str); 6] = [
    (0, "ember-road", "Ember Road"),
    (4, "mire", "Whispering Mire"),
    (10, "ashen-pass", "Ashen Pass"),
    (20, "drowned-city", "Drowned City"),
    (30, "frost-crypt", "Frost Crypt"),
    (40, "last-fire", "The Last Fire"),
];

pub struct Region {
    pub scene: &'static str,
    pub name: &'static str,
}

impl Region {
    pub fn at(wins: u32) -> Self {
        let (_, scene, name) =
            REGIONS.into_iter().rfind(|region| region.0 <= wins).unwrap_or(REGIONS[0]);
        Self { scene, name }
    }
}

pub fn action_icon(action: &Action) -> String {
    let (name, ink) = match action {
        Action::Attack | Action::Take | Action::Keep => ("broadsword", "ember"),
        Action::Guard => ("checked-shield", "sky"),
        Action::Ability => ("star-swirl", "gold"),
        Action::Heal => ("healing", "leaf"),
        Action::Fireball => ("fireball", "ember"),
        Action::HealthPotion | Action::Boon { boon: Boon::HealthPotion } => {
            ("health-potion", "blood")
        }
        Action::MagicPotion | Action::Boon { boon: Boon::MagicPotion } => ("potion-ball", "violet"),
        Action::Retreat => ("run", "bone"),
        Action::Boon { boon: Boon::Hp } => ("hearts", "blood"),
        Action::Boon { boon: Boon::Attack } => ("crossed-swords", "ember"),
        Action::Boon { boon: Boon::Defence } => ("shield", "sky"),
        Action::Boon { boon: Boon::Speed } => ("wingfoot", "leaf"),
        Action::Boon { boon: Boon::MaxMp } => ("crystal-ball", "violet"),
    };
    art::icon(name, ink)
}

pub fn intent_icon(intent: &Effect) -> String {
    let (name, ink) = intent.as_move().icon;
    art::icon(name, ink)
}
