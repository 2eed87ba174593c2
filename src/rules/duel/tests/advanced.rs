use std::collections::BTreeSet;

use super::table::{ATTACK, BLOCK, FIREBALL, HEAL, Table, assert_rate};
use crate::rules::duel::{Action, Deed, DeedKind, DieRole, DuelPhase, Fighter, Prize, Seat, Team};

const HERO: Seat = Seat { team: Team::Hero, index: 0 };
const FOE: Seat = Seat { team: Team::Foe, index: 0 };

/// The hero's deed and the foe's, for each round.
fn rounds(table: &mut Table, count: usize, action: Action) -> Vec<[Deed; 2]> {
    let round = |_| {
        table.play(action);
        [table.deed(HERO), table.deed(FOE)]
    };
    (0..count).map(round).collect()
}

#[test]
fn a_foe_attacks_90_percent_of_the_time_and_50_at_half_hp() {
    for (hp, percent) in [(6, 90.0), (4, 90.0), (3, 50.0), (1, 50.0)] {
        let mut table = Table::sturdy("advanced", hp.into());
        (table.duel.foes[0].hp, table.duel.foes[0].max_hp) = (hp, 6);
        let rounds = rounds(&mut table, 8000, BLOCK);
        assert_rate(&rounds, percent, |[_, foe]| foe.kind != DeedKind::Block);
    }
}

#[test]
fn a_foe_chooses_before_the_hero_acts() {
    let blocks = |seed| {
        let mut table = Table::new("advanced", seed);
        table.play(FIREBALL);
        table.deed(FOE).kind == DeedKind::Block
    };
    assert_rate(&(0..3000).map(blocks).collect::<Vec<_>>(), 10.0, |blocks| *blocks);
}

#[test]
fn damage_is_strength_less_defence_and_one_strike_in_20_is_lucky() {
    let rounds = rounds(&mut Table::sturdy("advanced", 1), 24_000, ATTACK);
    for (place, strength, defence) in [(0, 5, 4), (1, 4, 5)] {
        let mut attacks = Vec::new();
        for round in rounds.iter().filter(|round| round[place].kind != DeedKind::Block) {
            let deed = &round[place];
            let [hit, held] =
                [DieRole::Strength, DieRole::Defence].map(|role| deed.die(role).unwrap().face);
            let doubled = if round[1 - place].kind == DeedKind::Block { 2 } else { 1 };
            let bonus = if deed.riposte { 2 } else { 0 };
            assert_eq!(deed.amount, (hit + bonus).saturating_sub(held * doubled));
            attacks.push((deed.lucky, hit, held));
        }
        assert_rate(&attacks, 5.0, |(lucky, ..)| *lucky);
        let (lucky, plain): (Vec<_>, Vec<_>) = attacks.into_iter().partition(|(lucky, ..)| *lucky);
        let lucky_faces: BTreeSet<_> = lucky.iter().map(|(_, hit, _)| *hit).collect();
        assert_eq!(lucky_faces, (1..=2 * strength).collect());
        assert!(plain.iter().all(|(_, hit, held)| *hit <= strength && *held <= defence));
        for face in 1..=strength {
            assert_rate(&plain, 100.0 / f64::from(strength), |(_, hit, _)| *hit == face);
        }
        for face in 1..=defence {
            assert_rate(&plain, 100.0 / f64::from(defence), |(.., held)| *held == face);
        }
    }
}

#[test]
fn a_block_that_stops_a_blow_strengthens_one_attack() {
    let (mut table, mut seen) = (Table::sturdy("advanced", 1), BTreeSet::new());
    for _ in 0..1000 {
        let mut parries = 0;
        for [_, foe] in rounds(&mut table, 2, BLOCK) {
            assert!(foe.die(DieRole::Defence).is_none_or(|die| die.total() == 2 * die.face));
            parries += u32::from(foe.kind != DeedKind::Block && foe.amount == 0);
        }
        let bonus = |[hero, _]: &[Deed; 2]| hero.die(DieRole::Strength).unwrap().plus;
        let bonuses: Vec<_> = rounds(&mut table, 2, ATTACK).iter().map(bonus).collect();
        assert_eq!(bonuses, [if parries > 0 { 2 } else { 0 }, 0]);
        seen.insert(parries);
    }
    assert_eq!(seen, [0, 1, 2].into());
}

#[test]
fn a_fireball_deals_5_or_2_to_a_blocker_whatever_its_defence() {
    let mut seen = BTreeSet::new();
    for seed in 0..100 {
        let mut table = Table::new("advanced", seed);
        table.duel.foes[0].defence = 99;
        table.play(FIREBALL);
        seen.insert((table.deed(FOE).kind == DeedKind::Block, 6 - table.duel.foes[0].hp));
        assert_eq!(table.duel.heroes[0].mp, 3);
        table.refuses(FIREBALL, "Needs 7 MP");
    }
    assert_eq!(seen, [(false, 5), (true, 2)].into());
}

#[test]
fn a_heal_is_3_mp_for_2_hp_up_to_the_maximum() {
    let mut table = Table::sturdy("advanced", 1);
    table.refuses(HEAL, "HP is full");
    for (hp, healed, mp) in [(500, 502, 7), (999_999, 1_000_000, 4), (500, 502, 1)] {
        table.duel.heroes[0].hp = hp;
        table.play(HEAL);
        assert_eq!((table.deed(HERO).hp, table.duel.heroes[0].mp), (healed, mp));
    }
    table.refuses(HEAL, "Needs 3 MP");
}

#[test]
fn each_potion_fills_once_and_takes_the_round() {
    let mut table = Table::new("advanced", 1);
    table.refuses(Action::HealthPotion {}, "HP is full");
    table.refuses(Action::MagicPotion {}, "MP is full");
    (table.duel.heroes[0].hp, table.duel.heroes[0].mp) = (1, 0);
    table.play(Action::HealthPotion {});
    assert_eq!((table.deed(HERO).hp, table.duel.deeds.len()), (10, 2));
    table.play(Action::MagicPotion {});
    assert_eq!((table.duel.heroes[0].mp, table.duel.deeds.len()), (10, 2));
    table.refuses(Action::HealthPotion {}, "None left");
    table.refuses(Action::MagicPotion {}, "None left");
}

#[test]
fn a_fallen_foe_does_not_strike_back_and_a_win_restores_hp() {
    for seed in 0..50 {
        let mut table = Table::new("advanced", seed);
        table.duel.heroes[0].hp = 1;
        let events = table.win();
        assert_eq!(table.duel.deeds.last().unwrap().by, HERO);
        assert_eq!((table.duel.heroes[0].hp, table.duel.heroes[0].max_hp), (10, 10));
        assert!(table.earns(&events, "duel-first-round") && table.earns(&events, "duel-dregs"));
        assert!(!table.earns(&events, "duel-twenty") && !table.earns(&events, "duel-carried"));
    }
}

#[test]
fn every_third_win_refills_mp_grows_the_foes_and_brings_a_prize() {
    let sheet =
        |f: &Fighter| [f.strength, f.defence, f.hp, f.mp, f.health_potions, f.magic_potions];
    let mut table = Table::new("advanced", 1);
    let mut expected = [5, 5, 10, 10, 1, 1];
    for (rank, prize) in (0..).zip(Prize::ALL) {
        for is_third in [false, false, true] {
            assert_eq!(sheet(&table.duel.foes[0])[..3], [4 + rank, 4 + rank, 6 + rank]);
            let events = table.win();
            assert_eq!(table.earns(&events, "duel-champion"), table.duel.wins >= 9);
            assert_eq!(table.duel.heroes[0].mp > 1, is_third);
            assert_eq!(table.duel.phase == DuelPhase::Prize, is_third);
            table.play(if is_third { Action::Prize { prize } } else { Action::Next {} });
        }
        expected[rank as usize] += 1;
        assert_eq!(sheet(&table.duel.heroes[0]), expected, "{prize:?}");
    }
}
