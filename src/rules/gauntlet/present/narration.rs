//! The log.

use crate::rules::battle::{self, Side};
use crate::rules::codex::Codex;
use crate::rules::game::Access;
use crate::rules::gauntlet::{Boon, Event, Gauntlet, RunEvent};

pub fn narrate(run: &Gauntlet, event: &Event, codex: &Codex) -> Option<String> {
    let (hero, enemy) = (run.name(Side::Hero, codex), run.name(Side::Enemy, codex));
    let event = match event {
        Event::Battle(event) => return battle::narrate(*event, hero, enemy),
        Event::Run(event) => event,
    };
    Some(match *event {
        RunEvent::FightBegan { attempt: 2.., .. } => format!("{hero} faces {enemy} again."),
        RunEvent::FightBegan { fight, elite: true, .. } => {
            format!("Fight {fight}: an elite! {enemy} bars the way.")
        }
        RunEvent::FightBegan { fight, .. } => {
            let entrances =
                ["blocks the road", "steps out of the dark", "lies in wait", "closes in"];
            format!("Fight {fight}: {enemy} {}.", entrances[fight as usize % entrances.len()])
        }
        RunEvent::Won { xp: 0, .. } => format!("{enemy} falls!"),
        RunEvent::Won { xp, .. } => format!("{enemy} falls! {hero} gains {xp} XP."),
        RunEvent::LevelledUp { level, .. } => format!("{hero} reaches level {level}!"),
        RunEvent::LootOffered { ref weapon } => {
            format!("Among the spoils: {} ({}).", weapon.name, weapon.rarity.label())
        }
        RunEvent::LootTaken { ref weapon } => format!("{hero} takes up {}.", weapon.name),
        RunEvent::LootKept { ref weapon } => format!("{hero} keeps {}.", weapon.name),
        RunEvent::Camped => format!("{hero} makes camp, and wakes with full MP."),
        RunEvent::BoonChosen { boon, amount } => format!("{hero} {}.", boon_gain(boon, amount)),
        RunEvent::FreeLimitReached => format!("{hero} has grown as far as a free hero can."),
        RunEvent::AccessChanged { access: Access::Premium } => {
            "Premium begins: the whole road lies open.".to_owned()
        }
        RunEvent::AccessChanged { access: Access::Free } => {
            "Premium ends: the free limits apply.".to_owned()
        }
        RunEvent::Died { blow, .. } => blow.epitaph(hero, enemy),
    })
}

fn boon_gain(boon: Boon, amount: u64) -> String {
    match boon {
        Boon::Hp => format!("gains {amount} maximum HP"),
        Boon::Attack => format!("gains {amount} Attack"),
        Boon::Defence => format!("gains {amount} Defence"),
        Boon::Speed => format!("gains {amount} Speed"),
        Boon::MaxMp => format!("gains {amount} maximum MP"),
        Boon::HealthPotion => "packs a health potion".to_owned(),
        Boon::MagicPotion => "packs a magic potion".to_owned(),
    }
}
