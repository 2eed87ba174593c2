use super::table::{ATTACK, BLOCK, FIREBALL, Table, assert_rate};
use crate::rules::duel::{Action, DeedKind, DuelPhase, Event, Prize, Seat};
use crate::rules::game::Game;

#[test]
fn nothing_is_rolled_until_both_have_orders_and_the_first_can_be_undone() {
    let mut table = Table::sturdy("party", 1);
    let before = table.duel.clone();
    table.refuses(Action::Undo {}, "No order");
    assert_eq!(table.play(FIREBALL), []);
    assert_eq!((&table.duel.heroes, &table.duel.foes), (&before.heroes, &before.foes));
    table.play(Action::Undo {});
    assert_eq!(table.duel, before);

    table.play(Action::Attack { target: Some(1) });
    table.play(Action::Fireball { target: Some(0) });
    let [first, second] = [0, 1].map(|index| table.deed(Seat::hero(index)));
    assert_eq!((first.on, second.on), (Seat::foe(1), Seat::foe(0)));
    assert_eq!((first.mp, second.mp, table.duel.deeds.len()), (10, 3, 4));
}

#[test]
fn a_heal_can_go_to_a_standing_ally() {
    let (mut table, ally) = (Table::sturdy("party", 1), Action::Heal { target: Some(1) });
    table.refuses(ally, "HP is full");
    table.duel.heroes[1].hp = 0;
    table.refuses(ally, "Already down");
    table.duel.heroes[1].hp = 500;
    table.play(ally);
    table.play(BLOCK);
    let heal = table.deed(Seat::hero(0));
    assert_eq!((heal.on, heal.hp, heal.mp), (Seat::hero(1), 502, 7));
}

#[test]
fn a_heal_that_the_ally_made_needless_costs_nothing() {
    let mut table = Table::sturdy("party", 1);
    table.duel.heroes[0].hp = 500;
    table.play(Action::HealthPotion {});
    table.play(Action::Heal { target: Some(0) });
    assert_eq!(table.duel.heroes[1].mp, 10);
}

#[test]
fn a_target_must_exist_and_stand() {
    let mut table = Table::new("party", 1);
    table.duel.foes[0].hp = 0;
    table.refuses(Action::Attack { target: Some(0) }, "Already down");
    table.refuses(Action::Fireball { target: Some(2) }, "no such target");
    table.refuses(Action::Heal { target: Some(usize::MAX) }, "no such target");
}

#[test]
fn a_blow_meant_for_a_fallen_foe_goes_to_the_other() {
    let mut table = Table::new("party", 1);
    table.duel.foes.iter_mut().for_each(|foe| foe.hp = 1);
    table.play(Action::Fireball { target: Some(1) });
    let events = table.play(Action::Fireball { target: Some(1) });
    assert_eq!((table.duel.wins, table.duel.progress()), (1, 2));
    assert!(table.earns(&events, "duel-double"));
}

#[test]
fn foes_pick_either_hero_alike() {
    let (mut table, mut attacks) = (Table::sturdy("party", 1), Vec::new());
    for _ in 0..4000 {
        table.play(BLOCK);
        table.play(BLOCK);
        attacks
            .extend(table.duel.deeds.iter().filter(|deed| deed.kind != DeedKind::Block).cloned());
    }
    assert_rate(&attacks, 50.0, |deed| deed.on == Seat::hero(0));
}

#[test]
fn one_hero_fights_on_alone_and_a_win_raises_the_other() {
    for down in [0, 1] {
        let mut table = Table::sturdy("party", 1);
        (table.duel.heroes[down].hp, table.duel.turn, table.duel.wins) = (0, 1 - down, 2);
        assert!(!table.play(ATTACK).is_empty());
        assert!(
            table.duel.deeds.iter().all(|deed| ![deed.by, deed.on].contains(&Seat::hero(down)))
        );
        (table.duel.foes[0].hp, table.duel.foes[1].hp) = (0, 1);
        let events = table.play(FIREBALL);
        assert!(table.earns(&events, "duel-carried"));
        assert!(table.duel.heroes.iter().all(|hero| hero.hp == hero.max_hp));

        table.play(Action::Prize { prize: Prize::Strength });
        table.play(Action::Prize { prize: Prize::Defence });
        let builds: Vec<_> = table.duel.heroes.iter().map(|h| (h.strength, h.defence)).collect();
        assert_eq!((builds, table.duel.phase), (vec![(7, 6), (4, 4)], DuelPhase::Fight));
    }
}

#[test]
fn the_run_ends_when_both_heroes_are_down() {
    let (mut table, mut falls) = (Table::new("party", 1), 0);
    while !table.duel.is_over() {
        assert!(falls < 2);
        falls += table.play(BLOCK).iter().filter(|e| matches!(e, Event::Fell { .. })).count();
    }
    assert_eq!((falls, table.duel.score(), table.actions()), (2, Some(0), vec![]));
}
