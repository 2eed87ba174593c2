//! Who comes to the table next.

use super::fighter::picture;
use super::tuning::{Build, FIRST_FOE, WINS_PER_RANK, basic_foe_hp};
use super::{DuelVariant, Fighter};
use crate::rules::dice::Dice;

const MOSS: [&str; 2] = ["#e4ffb8", "#6db53c"];
const RUST: [&str; 2] = ["#ffd9c4", "#e2643c"];
const BLOOD: [&str; 2] = ["#ffd0cc", "#f0505a"];
const TIDE: [&str; 2] = ["#d4fff4", "#38b8a8"];
const DUSK: [&str; 2] = ["#fbdcff", "#c468d8"];
const BONE: [&str; 2] = ["#fffaf0", "#bfae94"];

/// A name, an icon and its ink.
type Kind = (&'static str, &'static str, [&'static str; 2]);

/// From the meanest to the mightiest. Each has enough for a party to meet two new faces.
pub const RANKS: [[Kind; 4]; 6] = [
    [
        ("Cellar Rat", "rat", BONE),
        ("Pot Goblin", "goblin-head", MOSS),
        ("Cutpurse", "robber", TIDE),
        ("Angry Cook", "cook", RUST),
    ],
    [
        ("Bandit", "bandit", BLOOD),
        ("Smuggler", "pirate-captain", TIDE),
        ("Tipsy Friar", "monk-face", BONE),
        ("Hedge Witch", "witch-face", MOSS),
    ],
    [
        ("Orc Bouncer", "orc-head", MOSS),
        ("Sea Raider", "viking-head", TIDE),
        ("Cultist", "cultist", DUSK),
        ("Hangman", "executioner-hood", BLOOD),
    ],
    [
        ("Bridge Troll", "troll", TIDE),
        ("Werewolf", "werewolf", BONE),
        ("Ogre", "ogre", MOSS),
        ("Warlock", "warlock-hood", DUSK),
    ],
    [
        ("Minotaur", "minotaur", RUST),
        ("Cyclops", "cyclops", MOSS),
        ("Vampire", "vampire-dracula", BLOOD),
        ("Golem", "golem-head", BONE),
    ],
    [
        ("Dragon", "dragon-head", BLOOD),
        ("Dead King", "crowned-skull", BONE),
        ("Fiend", "diablo-skull", DUSK),
        ("Landlord", "overlord-helm", RUST),
    ],
];

/// In `basic` a foe's looks follow its HP, a rank for each this many.
const HP_PER_RANK: u32 = 10;

/// None is of the same kind as another, or as one of the `last`.
pub(super) fn draw(
    variant: DuelVariant,
    wins: u32,
    last: &[Fighter],
    dice: &mut Dice,
) -> Vec<Fighter> {
    let (rank, build) = if variant == DuelVariant::Basic {
        let [least, most] = basic_foe_hp(wins);
        let hp = dice.roll(least.into()..=most.into()) as u32;
        (hp / HP_PER_RANK, Build { hp, strength: 0, defence: 0 })
    } else {
        let (rank, Build { hp, strength, defence }) = (wins / WINS_PER_RANK, FIRST_FOE);
        (rank, Build { hp: hp + rank, strength: strength + rank, defence: defence + rank })
    };
    let mut kinds = RANKS[(rank as usize).min(RANKS.len() - 1)].to_vec();
    kinds.retain(|(name, ..)| last.iter().all(|foe| foe.name != *name));
    let next = |_| {
        let (name, icon, ink) = kinds.remove(dice.below(kinds.len() as u64) as usize);
        Fighter::new(name, picture(icon, ink), build)
    };
    (0..variant.seats()).map(next).collect()
}
