//! Replies that describe a hero and what is around them.

use super::in_percent;
use crate::rules::realm::hero::{Hero, Worn};
use crate::rules::realm::view::Outlook;
use crate::rules::realm::words::{coins, count, number, percent, span};
use crate::rules::realm::world::{Boss, Gear, Place, PlaceKind, Special, Verb};
use crate::rules::realm::{Outcome, PlayerId, RealmState};

/// From this chance of death, a place is not worth suggesting.
const DANGEROUS: i64 = 600;

impl RealmState<'_> {
    pub(crate) fn info(&self, id: PlayerId) -> String {
        let (world, hero, now) = (self.world, self.hero(id), self.now);
        let worn = |worn: &Option<Worn>, or: &str| {
            worn.as_ref().map_or(or.into(), |worn| worn.name.clone())
        };
        let mut text = format!(
            "Hero {}, level {}, {}, in {}. Attack {} ({}), defence {} ({}). {}.",
            hero.name,
            hero.level,
            world.describe_trait(hero).name,
            self.place(hero.at).the(),
            world.attack(hero, now),
            worn(&hero.weapon, "bare hands"),
            world.defence(hero, now),
            worn(&hero.armour, "no armour"),
            count(hero.kills, "kill"),
        );
        let specials = hero.specials.keys().map(|special| world.describe_special(*special).name);
        let effects = self
            .effects_on(hero)
            .into_iter()
            .map(|effect| format!("{} ({})", effect.name, span(effect.ends_in)));
        let pack = hero
            .pack
            .iter()
            .map(|(item, count)| format!("{} ×{count}", world.consumables.name(*item)));
        for (title, items) in [
            ("Specials", specials.collect::<Vec<_>>()),
            ("Effects", effects.collect()),
            ("Has", pack.collect()),
        ] {
            if !items.is_empty() {
                text += &format!(" {title}: {}.", items.join(", "));
            }
        }
        text
    }

    pub(crate) fn status(&self, id: PlayerId) -> String {
        let (world, hero) = (self.world, self.hero(id));
        let letter =
            |special: &Special| if world.specials.is_on(*special) { special.letter() } else { '?' };
        let letters: String = hero.specials.keys().map(letter).collect();
        format!(
            "Level {}, {}/{} XP, in {}, with {}.{}",
            hero.level,
            number(hero.xp),
            number(world.xp_needed(hero.level)),
            self.place(hero.at).the(),
            coins(self.player(id).coins),
            if letters.is_empty() { letters } else { format!(" [{letters}]") },
        )
    }

    pub(crate) fn look(&self, actor: PlayerId, other: PlayerId) -> Outcome {
        self.may_touch(actor, other)?;
        let (hero, (mine, theirs)) = (self.hero(other), self.chances(actor, other));
        let mut text = format!(
            "You size up {}'s {}, of level {}. Your blow would kill {mine}% of the time, and theirs {theirs}%.",
            self.name(other),
            hero.name,
            hero.level
        );
        match self.world.price_on(self.player(other)) {
            0 => {}
            price => text += &format!(" Their head is worth {}.", coins(price)),
        }
        if let Err(refusal) = self.may_harm(actor, other) {
            text += &format!(" {refusal}");
        }
        Ok(text)
    }

    /// That the actor's blow kills, and that the other's does, in per cent.
    pub(super) fn chances(&self, actor: PlayerId, other: PlayerId) -> (i64, i64) {
        let chance = |striker, target| {
            in_percent(self.kill_chance((striker, self.manner(striker, target)), target, None))
        };
        (chance(actor, other), chance(other, actor))
    }

    pub(crate) fn look_at_boss(&self, actor: PlayerId, boss: &Boss) -> Outcome {
        self.own_hero(actor)?;
        Ok(format!(
            "You size up {}, who has {} to go. Your blow would land {}% of the time. Each of the boss's would kill you {}% of the time.",
            boss.name,
            count(self.hits_left(boss), "hit"),
            in_percent(self.chance_against(actor, boss)),
            in_percent(self.death_chance_from(actor, boss)),
        ))
    }

    pub(super) fn outlook(&self, hero: &Hero, place: &Place) -> Outlook {
        let death_chance = self.world.death_chance(hero, place, self.now);
        let danger = match death_chance {
            0 => "safe",
            1..200 => "easy",
            200..DANGEROUS => "risky",
            DANGEROUS..1200 => "dangerous",
            _ => "deadly",
        };
        let coins = if place.kind.has_monsters() {
            self.world.with_coin_bonus(hero, place.reward)
        } else {
            0
        };
        let xp = self.boosted(self.world.round_xp(hero, place));
        Outlook { death_chance, risk: percent(death_chance), danger, xp, coins }
    }

    /// The hint of danger that comes with each arrival.
    pub(crate) fn surroundings(&self, id: PlayerId) -> String {
        let (world, hero, ground) = (self.world, self.hero(id), self.hunting_ground(id));
        let Outlook { risk, danger, xp, .. } = self.outlook(hero, &ground);
        let mut text = match world.boss_at(hero.at).filter(|boss| self.hits_left(boss) > 0) {
            Some(boss) => format!("There are no monsters here, only {}.", boss.name),
            None if ground.kind.has_monsters() => {
                format!(
                    "It looks {danger}: each round gives {} XP, with a {risk} chance of death.",
                    number(xp)
                )
            }
            None => "There are no monsters here.".into(),
        };
        if let Some(portal) = world.portal_at(hero.at) {
            text += &format!(" A portal stands here: {}.", portal.name);
        }
        text
    }

    /// What to do next.
    pub(crate) fn advice(&self, id: PlayerId) -> String {
        let (world, player) = (self.world, self.player(id));
        let Some(hero) = &player.hero else { return self.no_hero() };
        if !self.globals.is_open() {
            return "The Realm is closed just now. You can shop and travel, but nobody gains or dies.".into();
        }
        if !player.is_present(self.now) {
            return "Your hero is out of harm's way, and gains nothing. Any command wakes a sleeper.".into();
        }
        let here = self.place(hero.at);
        let upgrade = |shelf: &'_ [Gear], worn: i64| {
            let fits = |gear: &&Gear| {
                gear.level > worn && gear.level <= hero.level && gear.price <= player.coins
            };
            shelf.iter().filter(fits).max_by_key(|gear| gear.level).map(|gear| gear.name.clone())
        };
        let upgrade = upgrade(&world.armours, hero.armour_level())
            .or_else(|| upgrade(&world.weapons, hero.weapon_level()));
        let go = |place: &Place| format!("{} {}", world.command_word(Verb::Move), place.name);
        match (upgrade, self.best_hunting(hero)) {
            (Some(gear), _) if here.kind == PlaceKind::Town => {
                format!("You can afford better gear: {} {gear}", world.command_word(Verb::Buy))
            }
            (Some(gear), _) => format!(
                "The shop has a better {gear} that you can afford: {}",
                go(self.place(world.start))
            ),
            (None, Some(best))
                if best.difficulty != here.difficulty || !here.kind.has_monsters() =>
            {
                format!("For your level, the best hunting is in {}: {}", best.the(), go(best))
            }
            _ => "Stay here, and each round brings XP and coins.".into(),
        }
    }

    /// The known place that teaches the most for its risk.
    pub(crate) fn best_hunting(&self, hero: &Hero) -> Option<&Place> {
        let wilds = self.world.places.iter().filter(|place| place.kind == PlaceKind::Wild);
        wilds.rev().max_by_key(|place| {
            self.world.round_xp(hero, place) * 1000
                / self.world.death_chance(hero, place, self.now).max(1)
        })
    }
}
