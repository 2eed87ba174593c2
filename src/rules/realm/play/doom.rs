//! Doom, which a boss lays on one attacker when it is near death.

use crate::rules::realm::feed::LineKind;
use crate::rules::realm::globals::Doom;
use crate::rules::realm::hero::Effect;
use crate::rules::realm::words::span;
use crate::rules::realm::world::{Boss, Special};
use crate::rules::realm::{PlayerId, RealmState};

impl RealmState<'_> {
    pub(super) fn lay_doom(&mut self, boss: &Boss) {
        let Some(victim) = self.pick(&self.within_reach(boss)) else { return };
        let seconds = self.world.numbers.doom_seconds;
        let (at, lair) = (self.now + seconds, self.lair_mut(boss));
        let spared = lair.doom.replace(Doom { victim, at });
        lair.has_doomed = true;
        self.clear_doom(spared);
        self.hero_mut(victim).effects.insert(Effect::Doom, at);
        let (name, guardian) = (&boss.name, self.world.specials.name(Special::Guardian));
        let news = format!(
            "{name} lays Doom on {}, who dies in {} unless {guardian} saves them or {name} falls.",
            self.name(victim),
            span(seconds)
        );
        self.announce(LineKind::Boss, &[victim], news);
    }

    pub(super) fn clear_doom(&mut self, doom: Option<Doom>) {
        let player = doom.and_then(|doom| self.players.get_mut(&doom.victim));
        if let Some(hero) = player.and_then(|player| player.hero.as_mut()) {
            hero.effects.remove(&Effect::Doom);
        }
    }

    pub(super) fn lift_doom(&mut self, id: PlayerId) {
        let lairs = self.globals.lairs.values_mut();
        if let Some(doom) = lairs
            .filter_map(|lair| lair.doom.take_if(|doom| doom.victim == id))
            .max_by_key(|doom| doom.at)
        {
            self.clear_doom(Some(doom));
            self.announce(LineKind::Boss, &[id], format!("{} is saved from Doom.", self.name(id)));
        }
    }

    pub(super) fn fulfil_doom(&mut self, boss: &Boss, doom: Doom, is_fighting: bool) {
        let (victim, now) = (doom.victim, self.now);
        let is_exposed =
            self.living(victim).is_some_and(|hero| !hero.is_under(Effect::Guardian, now))
                && self.player(victim).is_present(now)
                && (is_fighting || self.globals.is_open());
        self.lair_mut(boss).doom = None;
        self.clear_doom(Some(doom));
        if is_exposed {
            self.slay(victim, format!("claimed by the Doom of {}", boss.name), None);
        }
    }
}
