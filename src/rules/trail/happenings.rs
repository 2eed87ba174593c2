//! The events that simply befall the party.

use super::effect::Effect::{self, *};
use super::party::Good::{Food, Medicine, Pelts};

pub struct Happening {
    pub slug: &'static str,
    pub name: &'static str,
    /// Its share of the day's roll of 1 to 100.
    pub percent: u64,
    /// If so, its roll is a quiet one unless the wagon is moving.
    pub needs_road: bool,
    pub effects: &'static [Effect],
    /// For the grave of anyone whom it kills.
    pub fate: &'static str,
    /// One is picked. `{who}` stands for the traveller whom it befalls.
    pub tellings: &'static [&'static str],
}

const RARE: Happening = Happening {
    slug: "",
    name: "",
    percent: 1,
    needs_road: false,
    effects: &[],
    fate: "",
    tellings: &[],
};

#[rustfmt::skip]
pub static HAPPENINGS: [Happening; 16] = [
    Happening { slug: "sickness", name: "Sickness", percent: 10, effects: &[Sicken], fate: "died of fever", tellings: &[
        "{who} is shivering under two blankets.",
        "{who} drank downstream of the oxen.",
        "{who} has a cough that keeps the whole camp awake.",
        "{who} was quite sure about those mushrooms.",
        "{who} says it is nothing, and then falls over.",
        "{who} pushes supper away untouched.",
        "{who} wakes up hot, and covered in spots.",
        "{who} slept in wet boots again.",
    ], ..RARE },
    Happening { slug: "broken_leg", name: "A broken leg", percent: 4, effects: &[Health(-25)], fate: "died of a broken leg", tellings: &[
        "{who} finds a badger’s hole the hard way, and breaks a leg.",
        "An ox leans on {who}, in a friendly way. The leg is broken.",
        "{who} jumps down from the wagon, and everyone hears the leg go.",
        "{who} climbs a rock for the view, and comes down with a broken leg.",
    ], ..RARE },
    Happening { slug: "lost_food", name: "Lost food", percent: 4, effects: &[Spoil(25)], tellings: &[
        "The flour is moving. Weevils.",
        "Something with clever hands has been at the sacks in the night.",
        "{who} left the lid off the salt meat.",
        "Rain finds the one hole in the canvas, right over the meal.",
    ], ..RARE },
    Happening { slug: "snakebite", name: "Snakebite", percent: 3, effects: &[Health(-20)], fate: "died of a snakebite", tellings: &[
        "{who} picks up a stick for the fire. It is not a stick.",
        "An adder has spent the night in the boot that {who} now puts on.",
        "{who} sits on a warm stone that a viper had first.",
    ], ..RARE },
    Happening { slug: "spring", name: "A spring", percent: 3, effects: &[EveryonesHealth(5)], tellings: &[
        "{who} follows a wagtail to a spring, so cold that it hurts the teeth.",
        "Sweet water wells up among the ferns. You drink, wash, and drink again.",
        "A spring, with a tin cup on a chain. Somebody was kind here once.",
    ], ..RARE },
    Happening { slug: "medicine", name: "Found medicine", percent: 3, effects: &[Gain(Medicine, 1)], tellings: &[
        "{who} finds a doctor’s bag in the ditch, and no sign of the doctor.",
        "{who} knows feverfew at a glance, and picks an armful.",
        "Under a cairn is a bottle, and a note: “For whoever needs it.”",
    ], ..RARE },
    Happening { slug: "berries", name: "Berries", percent: 3, effects: &[Gain(Food, 12)], tellings: &[
        "{who} comes back with a hatful of berries and a purple chin.",
        "The thicket is heavy with berries. Most of them reach the basket.",
        "{who} beats the birds to a bank of bilberries.",
    ], ..RARE },
    Happening { slug: "hail", name: "Hail", effects: &[EveryonesHealth(-6)], fate: "died in a hailstorm", tellings: &[
        "Hail like hens’ eggs, and only room for the oxen’s heads under the canvas.",
        "The sky turns green, and then falls on you in lumps.",
    ], ..RARE },
    Happening { slug: "wolves", name: "Wolves", effects: &[Health(-15), Gain(Pelts, 1)], fate: "was killed by wolves", tellings: &[
        "Wolves come for the oxen. {who} meets the first of them with a frying pan.",
        "{who} has the watch when the wolves come, and holds it.",
    ], ..RARE },
    Happening { slug: "honey", name: "Wild honey", effects: &[Gain(Food, 20), Health(-5)], fate: "was stung to death", tellings: &[
        "{who} robs a hollow tree of its honey. The bees have their say.",
    ], ..RARE },
    Happening { slug: "song", name: "A song", effects: &[EveryonesHealth(3)], tellings: &[
        "{who} turns out to know all forty verses of “The Miller’s Goat”.",
        "{who} sings by the fire, and for a while nobody’s feet hurt.",
    ], ..RARE },
    Happening { slug: "stars", name: "Falling stars", effects: &[Health(10)], tellings: &[
        "Stars fall all night. {who} makes a wish, and sleeps like a child.",
    ], ..RARE },
    Happening { slug: "strayed_ox", name: "A strayed ox", effects: &[Delay(2)], tellings: &[
        "An ox slips its rope. {who} finds it two valleys away, eating.",
        "The oxen have walked home in the night, or made a good start.",
    ], ..RARE },
    Happening { slug: "fog", name: "Fog", needs_road: true, effects: &[Delay(2)], tellings: &[
        "In thick fog you come upon fresh wheel ruts. They are your own.",
    ], ..RARE },
    Happening { slug: "mud", name: "Mud", needs_road: true, effects: &[Delay(1), EveryonesHealth(-4)], fate: "died of exhaustion", tellings: &[
        "The wagon sinks to its hubs. Everybody pushes, and {who} loses a shoe.",
    ], ..RARE },
    Happening { slug: "trapper", name: "A trapper", needs_road: true, effects: &[Gain(Pelts, 2)], tellings: &[
        "A trapper has heard no news for three years. {who} makes some up, and is paid in furs.",
    ], ..RARE },
];

/// What a roll from 1 to 100 stands for.
pub fn rolled(roll: u64) -> Option<&'static Happening> {
    let mut top = 0;
    HAPPENINGS.iter().find(|happening| {
        top += happening.percent;
        roll <= top
    })
}
