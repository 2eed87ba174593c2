//! The parts of an entry: a form's fields, a file's columns and the history's rows.

use serde::{Deserialize, Serialize};

use super::names::plain;
use super::spelling::is_misspelling;
use crate::rules::codex::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Slug,
    Kind,
    Name,
    Tier,
    Premium,
    Hp,
    Attack,
    Defence,
    Speed,
    Effect,
    Icon,
    ColourTop,
    ColourBottom,
    Upload,
    Lore,
}

impl Field {
    pub const STATS: [Self; 4] = [Self::Hp, Self::Attack, Self::Defence, Self::Speed];
    pub const ALL: [Self; 15] = [
        Self::Slug,
        Self::Kind,
        Self::Name,
        Self::Tier,
        Self::Premium,
        Self::Hp,
        Self::Attack,
        Self::Defence,
        Self::Speed,
        Self::Effect,
        Self::Icon,
        Self::ColourTop,
        Self::ColourBottom,
        Self::Upload,
        Self::Lore,
    ];

    /// Its name in the JSON API, its label, and the other headings that mean it.
    fn words(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Slug => ("slug", "Slug", &[]),
            Self::Kind => ("kind", "Kind", &["type"]),
            Self::Name => ("name", "Name", &[]),
            Self::Tier => ("tier", "Tier", &["minlevel"]),
            Self::Premium => ("premium", "Premium", &["paid", "ispremium"]),
            Self::Hp => ("hp", "HP", &["health", "hitpoints"]),
            Self::Attack => ("attack", "Attack", &["atk"]),
            Self::Defence => ("defence", "Defence", &["defense", "def"]),
            Self::Speed => ("speed", "Speed", &["spd"]),
            Self::Effect => ("effect", "Effect", &[]),
            Self::Icon => ("icon", "Icon", &[]),
            Self::ColourTop => ("colour_top", "Top colour", &[]),
            Self::ColourBottom => ("colour_bottom", "Bottom colour", &[]),
            Self::Upload => ("upload", "Upload", &[]),
            Self::Lore => ("lore", "Lore", &["description"]),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    /// The field that a heading means, whatever its case, spacing and punctuation.
    pub fn headed(heading: &str) -> Option<Self> {
        let heading = heading_key(heading);
        Self::ALL.into_iter().find(|field| field.heading_keys().any(|key| key == heading))
    }

    /// Those that a heading such as `atack` or `Max HP` was probably meant for.
    pub fn like(heading: &str) -> Vec<Self> {
        let typed = heading_key(heading);
        let words = heading.split(|c: char| !c.is_alphabetic());
        let numbers = words
            .filter_map(Self::headed)
            .filter(|it| *it == Self::Tier || Self::STATS.contains(it));
        let is_near = |field: &Self| field.heading_keys().any(|key| is_misspelling(&typed, &key));
        Self::ALL.into_iter().filter(is_near).chain(numbers).collect()
    }

    fn heading_keys(self) -> impl Iterator<Item = String> {
        let (name, label, others) = self.words();
        let own = [name.replace('_', ""), label.replace(' ', "").to_ascii_lowercase()];
        own.into_iter().chain(others.iter().map(|other| (*other).to_owned()))
    }

    /// Its value in `entry`, as it would be typed. No value is the empty text.
    pub fn of(self, entry: &Entry) -> String {
        match self {
            Self::Slug => entry.slug.clone(),
            Self::Kind => entry.kind.slug().to_owned(),
            Self::Name => entry.name.clone(),
            Self::Tier => entry.tier.map(|tier| tier.to_string()).unwrap_or_default(),
            Self::Premium => entry.premium.to_string(),
            Self::Hp => entry.stats.hp.to_string(),
            Self::Attack => entry.stats.attack.to_string(),
            Self::Defence => entry.stats.defence.to_string(),
            Self::Speed => entry.stats.speed.to_string(),
            Self::Effect => entry.effect.map_or("", |effect| effect.slug()).to_owned(),
            Self::Icon => entry.picture.icon.clone(),
            Self::ColourTop => entry.picture.colour_top.clone(),
            Self::ColourBottom => entry.picture.colour_bottom.clone(),
            Self::Upload => entry.picture.upload.clone().unwrap_or_default(),
            Self::Lore => entry.lore.clone(),
        }
    }
}

fn heading_key(heading: &str) -> String {
    let key = plain(heading).replace("color", "colour");
    key.strip_prefix("base").unwrap_or(&key).to_owned()
}
