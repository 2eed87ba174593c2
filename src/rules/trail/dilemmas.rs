//! The events that ask for a choice. Each is met once at most, and its last option is free.

use super::effect::Effect::{self, *};
use super::effect::Outcome;
use super::party::Good::{self, Food, Medicine, Pelts};
use crate::rules::named::named_enum;

named_enum! {
    #[schema(as = TrailDilemma)]
    pub enum Dilemma {
        Axle = ("axle", "A cracked axle"),
        Bandits = ("bandits", "The toll"),
        Bear = ("bear", "The bear’s dinner"),
        Cutoff = ("cutoff", "The cut-off"),
        Family = ("family", "A hungry family"),
        HedgeWitch = ("hedge_witch", "The hedge witch"),
        HotPools = ("hot_pools", "Hot pools"),
        Pedlar = ("pedlar", "The pedlar’s game"),
        SilentWagon = ("silent_wagon", "The silent wagon"),
        Storm = ("storm", "A black sky"),
    }
}

pub struct Script {
    /// The name of a game-icons icon.
    pub icon: &'static str,
    /// `{who}` stands for the traveller whom it befalls.
    pub prompt: &'static str,
    pub options: Vec<Answer>,
}

pub struct Answer {
    pub label: &'static str,
    pub price: Option<(Good, u32)>,
    pub outcome: Outcome,
    /// The chance in a hundred that this comes instead.
    pub risk: Option<(u64, Outcome)>,
}

fn answer(label: &'static str, text: &'static str, effects: &'static [Effect]) -> Answer {
    Answer { label, price: None, outcome: Outcome::new(text, effects), risk: None }
}

impl Answer {
    fn costing(self, good: Good, amount: u32) -> Self {
        Self { price: Some((good, amount)), ..self }
    }

    fn risking(self, percent: u64, outcome: Outcome) -> Self {
        Self { risk: Some((percent, outcome)), ..self }
    }
}

impl Dilemma {
    #[rustfmt::skip]
    pub fn script(self) -> Script {
        let (icon, prompt, options) = match self {
            Self::Axle => ("cartwheel", "The back axle has begun to tick. {who} crawls under, and comes out looking grave.", vec![
                answer("Bind it with hide", "The rawhide dries as hard as iron.", &[]).costing(Pelts, 2),
                answer("Trust to luck", "It ticks for a week, and then thinks better of it.", &[])
                    .risking(45, Outcome::new("It snaps on the next hill, and spills the load.", &[Delay(6), Spoil(20)])),
                answer("Carve a new one", "It is slow work, but the new axle will outlive you all.", &[Delay(3)]),
            ]),
            Self::Bandits => ("bandit", "Three men and a rope are across the road. It is a toll, they say, and they have only just thought of it.", vec![
                answer("Pay up", "They thank you, and one of them writes a receipt.", &[]).costing(Food, 35),
                answer("Fight", "{who} charges, howling. They leave their coats behind.", &[Gain(Pelts, 3)])
                    .risking(45, Outcome::new("You get through, but {who} takes a knife in the ribs.", &[Health(-45)]).or_else("was killed by bandits")),
                answer("Go round", "The long way round is very long.", &[Delay(3)]),
            ]),
            Self::Bear => ("bear-head", "A bear is standing over a fresh-killed elk. {who} thinks that it looks like a timid bear.", vec![
                answer("Drive it off", "It is a timid bear.", &[Gain(Food, 70), Gain(Pelts, 1)])
                    .risking(35, Outcome::new("It is not a timid bear.", &[Health(-50)]).or_else("was wrong about a bear")),
                answer("Wait for the scraps", "The bear takes its time, and leaves the neck.", &[Gain(Food, 15)]),
            ]),
            Self::Cutoff => ("direction-signs", "A board nailed to a post says SHORTER, with an arrow. There are ruts going in. {who} sees none coming back.", vec![
                answer("Take the cut-off", "The board was telling the truth.", &[Shortcut(3)])
                    .risking(45, Outcome::new("It ends at a cliff, where there is just room to turn.", &[Delay(5), EveryonesHealth(-5)])),
                answer("Keep to the road", "{who} wonders about it for days.", &[]),
            ]),
            Self::Family => ("campfire", "A family sits by a wagon with no ox. The children watch your food sacks, and are too polite to ask.", vec![
                answer("Feed them", "The mother was a midwife. She tends every blister, and will not let you go empty-handed.", &[EveryonesHealth(8), Gain(Medicine, 1)]).costing(Food, 30),
                answer("Drive on", "Nobody speaks until dark. {who} does not sleep.", &[Health(-5)]),
            ]),
            Self::HedgeWitch => ("cauldron", "An old woman is stirring a pot in the middle of the road. She greets {who} by name.", vec![
                answer("Buy a bowl each", "It tastes of pond. You have never felt better.", &[CureAll, EveryonesHealth(8)]).costing(Pelts, 2),
                answer("Steal a sip", "{who} glows faintly until morning.", &[Health(30)])
                    .risking(40, Outcome::new("That pot was the laundry.", &[Sicken]).or_else("drank a witch’s laundry")),
                answer("Bow and pass by", "“Mind the river,” she says, not looking up.", &[]),
            ]),
            Self::HotPools => ("hot-surface", "Steam rises from blue pools a mile off the road. {who} already has one boot off.", vec![
                answer("Stay and soak", "You come out pink, wrinkled and years younger.", &[EveryonesHealth(18), Delay(3)]),
                answer("Boil the dinner in one", "Crayfish, ready cooked, by the bucket.", &[Gain(Food, 25)])
                    .risking(25, Outcome::new("The crust gives way under {who}.", &[Health(-30)]).or_else("was boiled")),
                answer("No time", "{who} puts the boot back on, loudly.", &[]),
            ]),
            Self::Pedlar => ("rolling-dices", "A pedlar with a fine team and clean hands offers {who} one throw of his dice.", vec![
                answer("Stake some food", "Sixes! He pays, and looks hard at his dice.", &[Gain(Food, 60)]).costing(Food, 25)
                    .risking(50, Outcome::new("Ones. He is so very sorry.", &[])),
                answer("Stake a pelt", "Fives will do. He parts with two brown bottles.", &[Gain(Medicine, 2)]).costing(Pelts, 1)
                    .risking(50, Outcome::new("He puts the pelt on a tall pile of others.", &[])),
                answer("Decline", "He tips his hat, and a spare die falls out.", &[]),
            ]),
            Self::SilentWagon => ("old-wagon", "A wagon stands by the road, still loaded. There is a cross tarred on its canvas, and nobody answers {who}.", vec![
                answer("Search it", "They will not be needing it. {who} shuts the flap gently.", &[Gain(Food, 45), Gain(Medicine, 1)])
                    .risking(45, Outcome::new("{who} brings out nothing but what killed them.", &[Health(-20), Sicken]).or_else("died of the plague")),
                answer("Leave it be", "You pass upwind, with your hats off.", &[]),
            ]),
            Self::Storm => ("lightning-storm", "The west has gone the colour of a bruise, and the hair is standing up on the oxen.", vec![
                answer("Outrun it", "With the gale in the canvas, the wagon fairly sails.", &[Shortcut(1)])
                    .risking(50, Outcome::new("It catches you on the open ridge.", &[EveryonesHealth(-15)]).or_else("died in a storm")),
                answer("Take shelter", "You sit under a ledge and watch the road become a stream.", &[Delay(2)]),
            ]),
        };
        Script { icon, prompt, options }
    }
}
