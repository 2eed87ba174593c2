//! The course of a run: fight, loot, camp, and at last death.

use super::battle::{Fight, Matchup};
use super::enemy::Enemy;
use super::hero::Hero;
use super::pool::{Pool, blueprint};
use super::stats::raise;
use super::streams::Stream;
use super::tuning::{CAMP_EVERY, ELITE_EVERY, HARVEST_ATTACK, xp_for_win, xp_to_leave};
use super::weapon::{Source, Weapon};
use super::{
    Action, Blow, Boon, Event, FighterSnapshot, Gauntlet, RecordBlow, Side, Spoils, Stage,
};
use crate::rules::codex::{Ability, Codex, Entry, Kind, Stats};
use crate::rules::dice::{Dice, Seed};
use crate::rules::game::{Refusal, RunContext, Setup};

impl Gauntlet {
    pub(super) fn new(setup: &Setup, world: RunContext) -> Result<Self, Refusal> {
        let pool = Pool { codex: world.codex, access: setup.access, level: 1 };
        if let Some(kind) = Kind::ALL.into_iter().find(|&kind| pool.entries(kind).next().is_none())
        {
            return Err(Refusal::Illegal(format!(
                "The Codex has no {} to start with.",
                kind.slug()
            )));
        }
        let entry = chosen_hero(pool, setup.hero.as_deref())?;
        let weapon =
            Weapon::roll(pool, Source::Loot, &mut Stream::Loot { fight: 0 }.dice(world.seed));
        let hero = Hero::new(entry, setup.name.as_deref(), weapon);
        let enemy = Enemy::roll(pool, false, &mut Stream::Enemy { fight: 1 }.dice(world.seed));
        Ok(Self {
            access: setup.access,
            waiting: false,
            stage: Stage::Fight,
            fight_number: 1,
            wins: 0,
            fight: Fight::new(&Matchup::new(&hero, &enemy), 0),
            hero,
            enemy,
            best_blow: None,
        })
    }

    pub(super) fn pool<'a>(&self, codex: &'a Codex) -> Pool<'a> {
        Pool { codex, access: self.access, level: self.hero.level }
    }

    fn next_fight(&mut self, world: RunContext, events: &mut Vec<Event>) {
        self.fight_number = self.fight_number.saturating_add(1);
        let elite = self.wins % ELITE_EVERY == ELITE_EVERY - 1 && !self.at_free_limit();
        let dice = &mut Stream::Enemy { fight: self.fight_number }.dice(world.seed);
        self.enemy = Enemy::roll(self.pool(world.codex), elite, dice);
        self.fight = Fight::new(&Matchup::new(&self.hero, &self.enemy), 0);
        self.stage = Stage::Fight;
        self.open_attempt(world, events);
    }

    pub(super) fn open_attempt(&mut self, world: RunContext, events: &mut Vec<Event>) {
        events.push(Event::FightBegan {
            fight: self.fight_number,
            attempt: self.fight.retreats + 1,
            elite: self.enemy.is_elite(),
            hero: self.snapshot(Side::Hero, world.codex),
            enemy: self.snapshot(Side::Enemy, world.codex),
            supplies: self.hero.supplies,
        });
        let mut battle = self.battle();
        battle.open(&mut self.battle_dice(0, world.seed), events);
        self.store(battle);
        self.settle(world, events);
    }

    pub(super) fn make_move(&mut self, action: Action, world: RunContext, events: &mut Vec<Event>) {
        let mut battle = self.battle();
        let harvests = action == Action::Ability && self.can_harvest();
        let turn = self.fight.turns.saturating_add(1);
        battle.play(action, &mut self.battle_dice(turn, world.seed), events);
        self.store(battle);
        if harvests {
            self.hero.stats.attack = raise(self.hero.stats.attack, HARVEST_ATTACK);
            events.push(Event::Harvested { attack: HARVEST_ATTACK });
        }
        if action == Action::Retreat {
            self.open_attempt(world, events);
        } else {
            self.settle(world, events);
        }
    }

    /// Whether the hero's ability is Harvest, and would pay now.
    pub(super) fn can_harvest(&self) -> bool {
        self.hero.ability == Some(Ability::Harvest)
            && !self.at_free_limit()
            && self.battle().surely_kills(Action::Ability)
    }

    fn battle_dice(&self, turn: u32, seed: &Seed) -> Dice {
        Stream::Battle { fight: self.fight_number, retreats: self.fight.retreats, turn }.dice(seed)
    }

    /// Takes note of the blows just struck, and of who has fallen.
    fn settle(&mut self, world: RunContext, events: &mut Vec<Event>) {
        let mut last_wound = None;
        for event in events.iter() {
            match *event {
                Event::Hit { by: Side::Hero, kind, amount, .. } => self.note(Blow { kind, amount }),
                Event::Hit { kind, amount, .. }
                | Event::Hurt { side: Side::Hero, kind, amount, .. } => {
                    last_wound = Some(Blow { kind, amount });
                }
                _ => {}
            }
        }
        match (self.fight.winner(), last_wound) {
            (Some(Side::Hero), _) => self.win(world, events),
            (Some(Side::Enemy), Some(blow)) => self.die(blow, world.codex, events),
            _ => {}
        }
    }

    fn note(&mut self, blow: Blow) {
        if self.best_blow.as_ref().is_none_or(|best| blow.amount > best.blow.amount) {
            let (enemy, fight) = (self.enemy.slug.clone(), self.fight_number);
            self.best_blow = Some(RecordBlow { blow, enemy, fight });
        }
    }

    fn die(&mut self, blow: Blow, codex: &Codex, events: &mut Vec<Event>) {
        self.stage = Stage::Dead(blow);
        events.push(Event::Died {
            fight: self.fight_number,
            killer: self.snapshot(Side::Enemy, codex),
            blow,
            turns: self.fight.turns,
            score: self.score_so_far(),
        });
    }

    fn win(&mut self, world: RunContext, events: &mut Vec<Event>) {
        let counts = !self.at_free_limit();
        let max_hp = self.hero.total_stats().hp;
        let xp = xp_for_win(self.enemy.level, self.hero.level).min(self.xp_allowed());
        self.hero.xp += xp;
        self.wins = self.wins.saturating_add(counts.into());
        let before_level_up = self.level_up_if_due(world.seed);

        events.push(Event::Won {
            fight: self.fight_number,
            elite: self.enemy.is_elite(),
            wins: self.wins,
            xp,
            level: self.hero.level,
            hp: self.fight.hero.hp,
            max_hp,
            turns: self.fight.turns,
            score: self.score_so_far(),
        });
        events.extend(before_level_up.map(|old| self.levelled_up(old)));
        if self.at_free_limit() {
            events.extend(counts.then_some(Event::FreeLimitReached));
            events.extend(self.hero.supplies.rest());
        }

        let source = if self.enemy.is_elite() { Source::EliteLoot } else { Source::Loot };
        let dice = &mut Stream::Loot { fight: self.fight_number }.dice(world.seed);
        let loot = Weapon::roll(self.pool(world.codex), source, dice);
        events.push(Event::LootOffered { weapon: loot.snapshot(world.codex).into() });
        let camp_follows = counts && self.wins.is_multiple_of(CAMP_EVERY);
        self.stage = Stage::Victory(Spoils { xp, before_level_up, loot, camp_follows });
    }

    /// Gives back the stats from before. No win is worth more than one level.
    pub(super) fn level_up_if_due(&mut self, seed: &Seed) -> Option<Stats> {
        let Hero { level, xp, stats, .. } = self.hero;
        (xp >= xp_to_leave(level) && !self.at_free_limit()).then(|| {
            self.hero.level_up(&mut Stream::LevelUp { level }.dice(seed));
            stats
        })
    }

    pub(super) fn levelled_up(&self, old: Stats) -> Event {
        Event::LevelledUp { level: self.hero.level, old, new: self.hero.stats }
    }

    pub(super) fn choose_loot(
        &mut self,
        action: Action,
        world: RunContext,
        events: &mut Vec<Event>,
    ) {
        let Stage::Victory(spoils) = std::mem::replace(&mut self.stage, Stage::Camp) else {
            unreachable!("loot is only accepted after a win");
        };
        events.push(if action == Action::Take {
            self.hero.weapon = spoils.loot;
            Event::LootTaken { weapon: self.hero.weapon.snapshot(world.codex).into() }
        } else {
            Event::LootKept { weapon: self.hero.weapon.snapshot(world.codex).into() }
        });
        if spoils.camp_follows {
            events.push(Event::Camped);
            events.extend(self.hero.supplies.rest());
        } else {
            self.next_fight(world, events);
        }
    }

    pub(super) fn choose_boon(&mut self, boon: Boon, world: RunContext, events: &mut Vec<Event>) {
        events.push(Event::BoonChosen { boon, amount: self.hero.boon_amount(boon) });
        self.hero.receive(boon);
        events.extend(self.hero.supplies.rest());
        self.next_fight(world, events);
    }

    pub(super) fn name<'a>(&'a self, side: Side, codex: &'a Codex) -> &'a str {
        match side {
            Side::Hero => &self.hero.name,
            Side::Enemy => &blueprint(codex, &self.enemy.slug).name,
        }
    }

    fn snapshot(&self, side: Side, codex: &Codex) -> Box<FighterSnapshot> {
        let Self { hero, enemy, .. } = self;
        let (slug, level, stats, weapon) = match side {
            Side::Hero => (&hero.slug, hero.level, hero.total_stats(), &hero.weapon),
            Side::Enemy => (&enemy.slug, enemy.level, enemy.total_stats(), &enemy.weapon),
        };
        Box::new(FighterSnapshot {
            slug: slug.clone(),
            name: self.name(side, codex).to_owned(),
            level,
            stats,
            hp: self.fight.hp(side),
            weapon: weapon.snapshot(codex),
        })
    }
}

fn chosen_hero<'a>(pool: Pool<'a>, slug: Option<&str>) -> Result<&'a Entry, Refusal> {
    let entry = match slug {
        Some(slug) => pool.codex.get(slug).filter(|entry| entry.kind == Kind::Hero),
        None => pool.entries(Kind::Hero).next(),
    };
    match entry {
        Some(entry) if pool.holds(entry) => Ok(entry),
        Some(entry) => Err(Refusal::Locked(format!("{} is a premium hero.", entry.name))),
        None => Err(Refusal::Illegal("There is no such hero in the Codex.".to_owned())),
    }
}
