//! A picture for each good.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use crate::rules::village::Good;
use crate::web::art;

/// The picture's address.
pub fn picture(good: impl Borrow<Good>) -> String {
    let (icon, ink) = match good.borrow() {
        Good::Apple => ("shiny-apple", "blood"),
        Good::Axe => ("wood-axe", "bone"),
        Good::Basket => ("basket", "ember"),
        Good::Boot => ("leather-boot", "ember"),
        Good::Broom => ("broom", "gold"),
        Good::Bucket => ("full-wood-bucket", "sky"),
        Good::Candle => ("candle-holder", "gold"),
        Good::Cheese => ("cheese-wedge", "gold"),
        Good::Herbs => ("herbs-bundle", "leaf"),
        Good::Honey => ("honey-jar", "gold"),
        Good::Horseshoe => ("horseshoe", "bone"),
        Good::Key => ("key", "gold"),
        Good::Lantern => ("old-lantern", "ember"),
        Good::Letter => ("scroll-quill", "bone"),
        Good::Loaf => ("bread", "ember"),
        Good::Lyre => ("lyre", "violet"),
        Good::Pot => ("cooking-pot", "ash"),
        Good::Sword => ("broadsword", "sky"),
        Good::Tankard => ("beer-stein", "gold"),
        Good::Wool => ("wool", "violet"),
    };
    art::icon(icon, ink)
}

pub fn pictures() -> BTreeMap<&'static str, String> {
    Good::ALL.into_iter().map(|good| (good.slug(), picture(good))).collect()
}
