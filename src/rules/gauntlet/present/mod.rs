//! Puts a run into words and figures for the player. Nothing here changes it.

mod advice;
mod captions;
mod effects;
mod fighters;
mod narration;
mod spoils;

pub(super) use self::advice::most_urgent;
pub(super) use self::captions::{caption, refusal};
pub(super) use self::narration::narrate;
use super::battle::Battle;
use super::pool::blueprint;
use super::tuning::xp_to_leave;
use super::view::{BestBlow, Death, IntentView, Move, ScorePart, Xp};
use super::{Action, BlowKind, Gauntlet, Phase, RecordBlow, Side, Stage, View};
use crate::rules::codex::Codex;
use crate::rules::game::Summary;

const TURNS_SHOWN: usize = 6;

pub(super) fn view(run: &Gauntlet, codex: &Codex) -> View {
    let phase = run.phase();
    let battle = (phase == Phase::Fight).then(|| run.battle());
    let score_parts =
        run.score_parts().map(|(label, value)| ScorePart { label: label.into(), value });
    View {
        phase,
        fight: run.fight_number,
        attempt: run.fight.retreats + 1,
        elite: run.enemy.is_elite(),
        wins: run.wins,
        score: run.score_so_far(),
        score_parts: score_parts.into(),
        access: run.access,
        at_free_limit: run.at_free_limit() && !run.waiting,
        hero: fighters::fighter(run, Side::Hero, codex),
        enemy: fighters::fighter(run, Side::Enemy, codex),
        supplies: run.hero.supplies,
        xp: xp(run),
        turn_order: battle.iter().flat_map(|it| it.fight.meter.order().take(TURNS_SHOWN)).collect(),
        intent: battle.as_ref().map(intent),
        moves: battle.map(|battle| moves(run, &battle, codex)).unwrap_or_default(),
        victory: match &run.stage {
            Stage::Victory(won) if !run.waiting => Some(spoils::victory(&run.hero, won, codex)),
            _ => None,
        },
        camp: (phase == Phase::Camp).then(|| spoils::camp(&run.hero)),
        death: match run.stage {
            Stage::Dead(blow) => {
                let killer = run.name(Side::Enemy, codex);
                let text = narration::epitaph(&run.hero.name, killer, blow);
                Some(Death { killer: killer.to_owned(), blow, text })
            }
            _ => None,
        },
        best_blow: run.best_blow.as_ref().map(|record| best_blow(run, record, codex)),
    }
}

pub(super) fn summary(run: &Gauntlet, codex: &Codex) -> Summary {
    let wins = if run.wins == 1 { "win" } else { "wins" };
    let mut detail = format!("Level {} · {} {wins}", run.hero.level, run.wins);
    if run.phase() == Phase::Dead {
        detail += &format!(" · slain by {}", run.name(Side::Enemy, codex));
    }
    let picture = blueprint(codex, &run.hero.slug).picture.clone();
    Summary { title: run.hero.name.clone(), detail, picture }
}

fn xp(run: &Gauntlet) -> Xp {
    let (total, level) = (run.hero.xp, run.hero.level);
    let floor = if level == 1 { 0 } else { xp_to_leave(level - 1) };
    let target = xp_to_leave(level);
    Xp { total, floor, target, percent: (total - floor) * 100 / (target - floor) }
}

fn intent(battle: &Battle) -> IntentView {
    let intent = battle.fight.intent;
    IntentView {
        kind: intent.kind,
        label: intent.kind.label().to_owned(),
        damage: intent.damage,
        imminent: battle.enemy_turns_ahead() > 0,
    }
}

fn moves(run: &Gauntlet, battle: &Battle, codex: &Codex) -> Vec<Move> {
    let urgent = most_urgent(battle, run.wins);
    let button = |action: Action| {
        let caption = caption(run, action, codex);
        Move {
            action,
            slug: action.slug().to_owned(),
            label: caption.label,
            detail: caption.detail,
            enabled: battle.allows(action),
            urgent: action == urgent,
        }
    };
    Action::MOVES.map(button).into()
}

fn best_blow(run: &Gauntlet, record: &RecordBlow, codex: &Codex) -> BestBlow {
    let label = match (record.blow.kind, run.hero.ability) {
        (BlowKind::Ability, Some(ability)) => ability.label(),
        (kind, _) => kind.label(),
    };
    BestBlow {
        label: label.to_owned(),
        amount: record.blow.amount,
        enemy: blueprint(codex, &record.enemy).name.clone(),
        fight: record.fight,
    }
}
