//! One line of advice a turn, in a run's first fight, and a warning when the coaching ends.

use crate::rules::gauntlet::tuning::COACHED_WINS;
use crate::rules::gauntlet::{Action, IntentKind, Status, View};

pub fn hint(view: &View) -> Option<&'static str> {
    let (intent, nudge) = (view.intent.as_ref()?, view.moves.iter().find(|option| option.urgent)?);
    if view.wins == COACHED_WINS {
        return Some(
            "From here the lit button marks only the obvious. Staying alive is up to you.",
        );
    }
    let has_riposte = view.hero.statuses.iter().any(|status| status.slug == Status::RiposteReady);
    (view.fight == 1).then_some(match (nudge.action, intent.kind) {
        (Action::Guard, IntentKind::Strike) => {
            "A blow lands before your next turn. Guard it, and you earn a riposte."
        }
        (Action::Guard, _) => {
            "A big blow lands before your next turn. Guard to blunt it and earn a riposte."
        }
        (Action::Retreat, _) => {
            "Losing? Retreat starts the fight again. The first from each enemy is free."
        }
        (Action::Heal | Action::HealthPotion, _) => {
            "The next blow could kill, and death is final. Heal first."
        }
        (Action::Fireball, _) => {
            "A fireball cannot be dodged, but spent MP stays spent until camp."
        }
        (Action::Ability, _) => "A good moment for your hero’s own ability.",
        _ if has_riposte => "Riposte ready: your next Attack hits harder and cannot be dodged.",
        (_, IntentKind::Heavy) if !intent.imminent => {
            "A heavy blow is coming, but “later” means that you act again first."
        }
        _ if view.enemy.hp == view.enemy.max_hp => {
            "The label above your enemy is its next move. There is no timer."
        }
        _ => "HP refills after every win. MP and potions do not, so save them.",
    })
}
