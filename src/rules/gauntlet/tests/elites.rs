//! Every tenth fight.

use super::table::{SHIPPED, Table};
use crate::rules::game::Access;
use crate::rules::gauntlet::pool::blueprint;
use crate::rules::gauntlet::{Action, Pattern, Rarity};

#[test]
fn every_tenth_fight_is_a_tougher_enemy_with_better_loot() {
    for seed in 0..10 {
        let mut table = Table::seeded(Access::Premium, seed);
        table.run.hero.stats.hp = 9999;
        for fight in 1..=20 {
            let view = table.view();
            let loot = table.win().view().victory.unwrap().offered;
            assert_eq!(view.elite, fight % 10 == 0);
            if view.elite {
                let base = blueprint(&SHIPPED, &view.enemy.slug).stats;
                assert_eq!(view.enemy.level, view.hero.level - 1);
                assert!(view.enemy.own_stats.hp > 2 * base.hp);
                assert!(loot.rarity >= Rarity::Rare && loot.level >= view.hero.level);
            }
            table.move_on();
        }
    }
}

#[test]
fn an_elite_repeats_the_pattern_on_its_card() {
    for pattern in Pattern::ALL {
        let mut table = Table::duel_with(|run| run.enemy.pattern = Some(pattern));
        for &expected in pattern.moves().iter().cycle().take(9) {
            assert_eq!(table.play(Action::Guard).run.fight.intent.kind, expected);
        }
    }
    let card = Table::duel_with(|run| run.enemy.pattern = Some(Pattern::Siege)).view().enemy;
    assert_eq!(card.traits[0].name, "Elite: Siege");
    assert_eq!(card.traits[0].text, "Repeats: strike, strike, heavy blow.");
}
