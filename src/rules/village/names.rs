//! What owners, maps and goods are called.

use crate::rules::dice::Dice;
use crate::rules::named::named_enum;

#[rustfmt::skip]
const GIVEN: [&str; 47] = [
    "Agnes", "Alard", "Aldith", "Amice", "Anselm", "Avice", "Baldwin", "Beatrix", "Bertram",
    "Cecily", "Clarice", "Cuthbert", "Drogo", "Dunstan", "Edith", "Elric", "Emmot", "Estrild",
    "Fulk", "Gervase", "Gisela", "Godwin", "Gunnora", "Hamon", "Hawise", "Hilda", "Idony", "Isolde",
    "Ivo", "Jocelyn", "Lambert", "Leofric", "Lettice", "Mabel", "Maud", "Merewen", "Odo", "Osbert",
    "Piers", "Ranulf", "Rohese", "Sabina", "Sibyl", "Thurstan", "Warin", "Wulfric", "Ysolt",
];
#[rustfmt::skip]
const TRADES: [&str; 23] = [
    "Baker", "Beekeeper", "Brewer", "Carter", "Chandler", "Cobbler", "Cooper", "Dyer", "Falconer",
    "Fletcher", "Glover", "Herbalist", "Mason", "Miller", "Piper", "Potter", "Reeve", "Scribe",
    "Shepherd", "Smith", "Tanner", "Thatcher", "Weaver",
];
#[rustfmt::skip]
const FEATURES: [&str; 13] = [
    "Apple", "Bramble", "Clover", "Cuckoo", "Daisy", "Foxglove", "Hazel", "Honey", "Lark", "Poppy",
    "Primrose", "Thistle", "Willow",
];
const GROUNDS: [&str; 7] = ["Common", "Croft", "End", "Green", "Hollow", "Lea", "Meadow"];

/// A world's names. Each list has a different prime length and is walked with a stride of its own,
/// so no pair comes round twice, and one map can be named without making the others.
pub struct Names {
    given: Cycle,
    trades: Cycle,
    features: Cycle,
    grounds: Cycle,
}

impl Names {
    pub fn draw(mut dice: Dice) -> Self {
        let mut cycle = |words: &'static [&'static str]| Cycle {
            words,
            first: dice.below(words.len() as u64) as usize,
            stride: dice.roll(1..=words.len() as u64 - 1) as usize,
        };
        Self {
            given: cycle(&GIVEN),
            trades: cycle(&TRADES),
            features: cycle(&FEATURES),
            grounds: cycle(&GROUNDS),
        }
    }

    pub fn owner(&self, number: usize) -> String {
        format!("{} the {}", self.given.word(number), self.trades.word(number))
    }

    pub fn map(&self, number: usize) -> String {
        format!("{} {}", self.features.word(number), self.grounds.word(number))
    }
}

struct Cycle {
    words: &'static [&'static str],
    first: usize,
    stride: usize,
}

impl Cycle {
    fn word(&self, number: usize) -> &'static str {
        self.words[(self.first + number * self.stride) % self.words.len()]
    }
}

named_enum! {
    #[schema(as = VillageGood)]
    pub enum Good {
        Apple = ("apple", "apple"),
        Axe = ("axe", "axe"),
        Basket = ("basket", "basket"),
        Boot = ("boot", "boot"),
        Broom = ("broom", "broom"),
        Bucket = ("bucket", "bucket"),
        Candle = ("candle", "candle"),
        Cheese = ("cheese", "cheese"),
        Herbs = ("herbs", "bunch of herbs"),
        Honey = ("honey", "jar of honey"),
        Horseshoe = ("horseshoe", "horseshoe"),
        Key = ("key", "key"),
        Lantern = ("lantern", "lantern"),
        Letter = ("letter", "letter"),
        Loaf = ("loaf", "loaf"),
        Lyre = ("lyre", "lyre"),
        Pot = ("pot", "cooking pot"),
        Sword = ("sword", "sword"),
        Tankard = ("tankard", "tankard"),
        Wool = ("wool", "ball of wool"),
    }
}
