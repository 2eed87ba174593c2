use std::collections::BTreeSet;

use super::table::{ATTACK, BLOCK, Table, assert_rate};
use crate::rules::duel::{Action, DeedKind, DuelPhase, Event, Seat};
use crate::rules::game::Game;

#[test]
fn misses_and_damage_match_the_rules() {
    let mut table = Table::sturdy("basic", 1);
    table.play(Action::Fight {});
    let round = |_| {
        table.play(ATTACK);
        table.duel.deeds.clone()
    };
    let rounds: Vec<_> = (0..20_000).map(round).collect();
    for (place, seat, misses, least) in [(0, Seat::hero(0), 20.0, 2), (1, Seat::foe(0), 40.0, 1)] {
        let mut deeds: Vec<_> = rounds.iter().map(|round| &round[place]).collect();
        assert!(deeds.iter().all(|deed| deed.by == seat));
        assert_rate(&deeds, misses, |deed| deed.kind == DeedKind::Miss && deed.amount == 0);
        deeds.retain(|deed| deed.kind != DeedKind::Miss);
        assert!(deeds.iter().all(|deed| (least..least + 3).contains(&deed.amount)));
        for amount in least..least + 3 {
            assert_rate(&deeds, 100.0 / 3.0, |deed| deed.amount == amount);
        }
    }
}

#[test]
fn fleeing_costs_2_hp_and_is_never_fatal() {
    let mut table = Table::new("basic", 1);
    table.refuses(ATTACK, "not one of the actions");
    for hp in [8, 6, 4, 2] {
        let last = table.duel.foes[0].name.clone();
        table.play(Action::Flee {});
        assert_eq!((table.duel.heroes[0].hp, table.duel.felled), (hp, 0));
        assert_ne!(table.duel.foes[0].name, last);
    }
    table.refuses(Action::Flee {}, "Too hurt");
    table.duel.heroes[0].hp = 3;
    table.play(Action::Flee {});
    assert_eq!(table.actions(), [Action::Fight {}]);
}

#[test]
fn a_fight_once_begun_cannot_be_fled() {
    let mut table = Table::sturdy("basic", 1);
    table.play(Action::Fight {});
    table.refuses(Action::Flee {}, "not one of the actions");
    table.refuses(BLOCK, "not one of the actions");
}

#[test]
fn to_the_finish_is_the_same_as_attacking_each_round() {
    let mut endings = BTreeSet::new();
    for seed in 0..300 {
        let [mut quick, mut slow] = [(); 2].map(|()| Table::new("basic", seed));
        let [mut told, mut slowly_told] = [&mut quick, &mut slow].map(|t| t.play(Action::Fight {}));
        if quick.duel.phase == DuelPhase::Fight {
            told.extend(quick.play(Action::Finish {}));
        }
        while slow.duel.phase == DuelPhase::Fight {
            slowly_told.extend(slow.play(ATTACK));
        }
        assert_eq!((&quick.duel, &told), (&slow.duel, &slowly_told));
        let (hero, fall) = (&quick.duel.heroes[0], &told[told.len() - 2]);
        if quick.duel.phase == DuelPhase::Won {
            assert_eq!((hero.hp, hero.max_hp, quick.duel.progress()), (11, 11, 1));
            assert_eq!(*fall, Event::Fell { who: Seat::foe(0) });
        } else {
            assert_eq!((hero.hp, quick.duel.score()), (0, Some(0)));
        }
        endings.insert(quick.duel.phase);
    }
    assert_eq!(endings, [DuelPhase::Won, DuelPhase::Over].into());
}

#[test]
fn foes_vary_and_grow() {
    for (wins, range) in [(0, 4..=14), (5, 14..=49)] {
        let (mut hp, mut kinds) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..400 {
            let mut table = Table::new("basic", seed);
            table.duel.wins = wins;
            table.play(Action::Flee {});
            hp.insert(table.duel.foes[0].hp);
            kinds.insert(table.duel.foes[0].name.clone());
        }
        assert_eq!(hp, range.collect());
        assert!(kinds.len() >= 8);
    }
}
