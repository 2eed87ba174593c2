//! Every tenth fight.

use super::test_run::{SHIPPED, TestRun};
use crate::rules::battle::effects::enemy_moves::{HEAVY, STRIKE};
use crate::rules::battle::effects::hero_moves::GUARD;
use crate::rules::battle::effects::patterns::{AMBUSH, SIEGE, STORM};
use crate::rules::game::Access;
use crate::rules::gauntlet::pool::entry_of;
use crate::rules::gauntlet::{Action, Rarity};

#[test]
fn every_tenth_fight_is_a_tougher_enemy_with_better_loot() {
    for seed in 0..10 {
        let mut game = TestRun::seeded(Access::Premium, seed);
        game.run.hero.stats.hp = 9999;
        for fight in 1..=20 {
            let view = game.view();
            let loot = game.win().view().victory.unwrap().offered;
            assert_eq!(view.elite, fight % 10 == 0);
            if view.elite {
                let base = entry_of(&SHIPPED, &view.enemy.slug).stats;
                assert_eq!(view.enemy.level, view.hero.level - 1);
                assert!(view.enemy.own_stats.hp > 2 * base.hp);
                assert!(loot.rarity >= Rarity::Rare && loot.level >= view.hero.level);
            }
            game.move_on();
        }
    }
}

#[test]
fn an_elite_repeats_the_pattern_on_its_card() {
    let patterns = [
        (&SIEGE, vec![&STRIKE, &STRIKE, &HEAVY]),
        (&AMBUSH, vec![&GUARD, &HEAVY, &STRIKE]),
        (&STORM, vec![&STRIKE, &HEAVY, &HEAVY, &GUARD]),
    ];
    for (pattern, moves) in patterns {
        let mut game = TestRun::duel_with(|run| run.enemy.pattern = Some(pattern));
        for &expected in moves.iter().cycle().take(9) {
            assert_eq!(game.play(Action::Guard).run.fight.intent.kind, expected);
        }
    }
    let card = TestRun::duel_with(|run| run.enemy.pattern = Some(&SIEGE)).view().enemy;
    assert_eq!(card.traits[0].name, "Elite: Siege");
    assert_eq!(card.traits[0].text, "Repeats: strike, strike, heavy blow.");
}
