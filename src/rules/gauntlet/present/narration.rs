//! The battle log.

use crate::rules::codex::{Ability, Codex};
use crate::rules::game::Access;
use crate::rules::gauntlet::{
    Blow, BlowKind, Boon, Event, Gauntlet, IntentKind, MpCause, Remedy, Side, Status,
};

pub fn narrate(run: &Gauntlet, event: &Event, codex: &Codex) -> Option<String> {
    let name = |side| run.name(side, codex);
    let (hero, enemy) = (name(Side::Hero), name(Side::Enemy));
    Some(match *event {
        Event::FightBegan { attempt: 2.., .. } => format!("{hero} faces {enemy} again."),
        Event::FightBegan { fight, elite: true, .. } => {
            format!("Fight {fight}: an elite! {enemy} bars the way.")
        }
        Event::FightBegan { fight, .. } => {
            let entrances =
                ["blocks the road", "steps out of the dark", "lies in wait", "closes in"];
            format!("Fight {fight}: {enemy} {}.", entrances[fight as usize % entrances.len()])
        }
        Event::Intends { intent } if intent.kind == IntentKind::Heavy => {
            format!("{enemy} readies a heavy blow.")
        }
        Event::Intends { .. } => return None,
        Event::Hit { by, kind, guarded, side, amount, .. } => {
            let through = if guarded { " through the guard" } else { "" };
            hit(name(by), name(side), kind, &format!("{amount}{through}"))
        }
        Event::Dodged { kind: BlowKind::Heavy, side, .. } => {
            format!("{} ducks under the heavy blow!", name(side))
        }
        Event::Dodged { side, .. } => format!("{} dodges.", name(side)),
        Event::Hurt { kind, side, amount, .. } => hurt(name(side), kind, amount),
        Event::Healed { source, side, amount, .. } => healed(name(side), source, amount),
        Event::Guarded { side } => format!("{} raises a guard.", name(side)),
        Event::AbilityUsed { ability } => format!("{hero} {}", ability_deed(ability)),
        Event::StatusGained { side, status } => format!("{} {}", name(side), onset(status)?),
        Event::TurnLost { side } => format!("{} reels, and loses a turn.", name(side)),
        Event::MpChanged { cause, change, .. } => match cause {
            MpCause::Spent | MpCause::Rest => return None,
            MpCause::Potion => format!("{hero} drinks a magic potion and regains {change} MP."),
            MpCause::Siphoned => format!("{hero} regains {change} MP."),
            MpCause::Stolen => format!("{enemy} steals {} MP.", change.unsigned_abs()),
        },
        Event::Retreated { retreats_left: 0 } => format!("{hero} falls back for the last time."),
        Event::Retreated { .. } => format!("{hero} falls back to regroup."),
        Event::Won { xp: 0, .. } => format!("{enemy} falls!"),
        Event::Won { xp, .. } => format!("{enemy} falls! {hero} gains {xp} XP."),
        Event::LevelledUp { level, .. } => format!("{hero} reaches level {level}!"),
        Event::Harvested { attack } => format!("{hero} feeds, and gains {attack} Attack for good."),
        Event::LootOffered { ref weapon } => {
            format!("Among the spoils: {} ({}).", weapon.name, weapon.rarity.label())
        }
        Event::LootTaken { ref weapon } => format!("{hero} takes up {}.", weapon.name),
        Event::LootKept { ref weapon } => format!("{hero} keeps {}.", weapon.name),
        Event::Camped => format!("{hero} makes camp, and wakes with full MP."),
        Event::BoonChosen { boon, amount } => format!("{hero} {}.", boon_gain(boon, amount)),
        Event::FreeLimitReached => format!("{hero} has grown as far as a free hero can."),
        Event::AccessChanged { access: Access::Premium } => {
            "Premium begins: the whole road lies open.".to_owned()
        }
        Event::AccessChanged { access: Access::Free } => {
            "Premium ends: the free limits apply.".to_owned()
        }
        Event::Died { blow, .. } => epitaph(hero, enemy, blow),
    })
}

pub fn epitaph(hero: &str, killer: &str, blow: Blow) -> String {
    let cause = match blow.kind {
        BlowKind::Poison => return format!("{hero} succumbs to the poison of {killer}."),
        BlowKind::Thorns => return format!("{hero} dies on the thorns of {killer}."),
        kind => kind.label().to_lowercase(),
    };
    format!("{killer} slays {hero} with a {cause} of {}.", blow.amount)
}

fn hit(striker: &str, target: &str, kind: BlowKind, damage: &str) -> String {
    match kind {
        BlowKind::Lucky => format!("Lucky strike! {striker} hits {target} for {damage}."),
        BlowKind::Heavy => format!("{striker} smashes {target} for {damage}."),
        BlowKind::Riposte => format!("Riposte! {striker} hits {target} for {damage}."),
        BlowKind::Fireball => format!("{striker} hurls a fireball, burning {target} for {damage}."),
        BlowKind::Counter => format!("{striker} counters for {damage}."),
        BlowKind::Servant => format!("The servant claws {target} for {damage}."),
        BlowKind::Ability => format!("{target} takes {damage}."),
        _ => format!("{striker} strikes {target} for {damage}."),
    }
}

fn hurt(victim: &str, kind: BlowKind, amount: u64) -> String {
    match kind {
        BlowKind::Bleed => format!("{victim} bleeds for {amount}."),
        BlowKind::Sacrifice => format!("{victim} pays {amount} HP."),
        _ => format!("{victim} loses {amount} HP to {}.", kind.label().to_lowercase()),
    }
}

fn healed(name: &str, source: Remedy, amount: u64) -> String {
    match source {
        Remedy::Spell => format!("{name} heals {amount} HP."),
        Remedy::Potion => format!("{name} drinks a health potion and regains {amount} HP."),
        Remedy::Drain => format!("{name} drains {amount} HP."),
        Remedy::Revival => format!("{name} rises again with {amount} HP!"),
        Remedy::LevelUp => format!("{name} gains {amount} HP."),
    }
}

fn ability_deed(ability: Ability) -> &'static str {
    match ability {
        Ability::ShieldBash => "charges in, shield first!",
        Ability::Backstab => "slips round behind!",
        Ability::Siphon => "draws the warmth from the enemy!",
        Ability::Smite => "calls down the dawn!",
        Ability::PinningShot => "looses a pinning shot!",
        Ability::Frenzy => "flies into a frenzy!",
        Ability::Flurry => "moves in a blur!",
        Ability::RaiseDead => "calls a servant up from the earth!",
        Ability::Envenom => "uncorks something green!",
        Ability::Parry => "waits, poised to turn the next blow back.",
        Ability::Reckoning => "repays every wound!",
        Ability::Harvest => "swoops for the harvest!",
    }
}

/// Other lines already tell of the statuses that are left out.
fn onset(status: Status) -> Option<&'static str> {
    match status {
        Status::RiposteReady => Some("sees an opening."),
        Status::Poisoned => Some("is poisoned."),
        Status::Bleeding => Some("starts to bleed."),
        Status::Stunned => Some("is stunned!"),
        Status::Slowed => Some("is slowed."),
        Status::Guarding | Status::Parrying | Status::Served | Status::Enraged => None,
    }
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
