//! The free limits, and what gaining or losing premium does to a living hero.

use super::pool::blueprint;
use super::tuning::{FREE_LEVEL_LIMIT, xp_to_leave};
use super::{Event, Gauntlet, Remedy, Side, Stage};
use crate::rules::codex::{Codex, Stats};
use crate::rules::game::{Access, RunContext};

impl Gauntlet {
    pub(super) fn at_free_limit(&self) -> bool {
        self.xp_allowed() == 0
    }

    /// How much more XP the player's access lets the hero earn.
    pub(super) fn xp_allowed(&self) -> u64 {
        match self.access {
            Access::Free => xp_to_leave(FREE_LEVEL_LIMIT).saturating_sub(self.hero.xp),
            Access::Premium => u64::MAX,
        }
    }

    pub(super) fn switch_access(
        &mut self,
        access: Access,
        world: RunContext,
        events: &mut Vec<Event>,
    ) {
        self.access = access;
        self.waiting = access == Access::Free && self.is_beyond_free_limits(world.codex);
        events.push(Event::AccessChanged { access });
        if let Some(old) = self.level_up_if_due(world.seed) {
            events.push(self.levelled_up(old));
            self.catch_up_with_level(old, events);
        }
    }

    fn is_beyond_free_limits(&self, codex: &Codex) -> bool {
        let Self { hero, enemy, .. } = self;
        let loot = match &self.stage {
            Stage::Victory(spoils) => Some(&spoils.loot.slug),
            _ => None,
        };
        let in_play = [&hero.slug, &hero.weapon.slug, &enemy.slug, &enemy.weapon.slug];
        hero.level > FREE_LEVEL_LIMIT
            || in_play.into_iter().chain(loot).any(|slug| blueprint(codex, slug).premium)
    }

    /// An upgrade's level-up can come at any moment, even between two blows.
    fn catch_up_with_level(&mut self, old: Stats, events: &mut Vec<Event>) {
        match &mut self.stage {
            Stage::Fight => {
                let amount = self.hero.stats.hp - old.hp;
                let mut battle = self.battle();
                battle.fight.hero.hp += amount;
                battle.retime();
                self.store(battle);
                let (side, hp) = (Side::Hero, self.fight.hero.hp);
                events.push(Event::Healed { source: Remedy::LevelUp, side, amount, hp });
            }
            Stage::Victory(spoils) => spoils.before_level_up = Some(old),
            Stage::Camp | Stage::Dead(_) => {}
        }
    }
}
