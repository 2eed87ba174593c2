//! Actions and events as JSON.

use serde_json::{from_value, json, to_value};

use super::test_run::TestRun;
use crate::rules::gauntlet::{Action, Boon};

#[test]
fn an_action_is_posted_back_as_it_was_given() {
    for action in Action::MOVES.into_iter().chain(Action::LOOT) {
        assert_eq!(to_value(action).unwrap(), json!({"type": action.slug()}));
        assert_eq!(from_value::<Action>(json!({"type": action.slug()})).unwrap(), action);
    }
    let (boon, posted) =
        (Action::Boon { boon: Boon::MaxMp }, json!({"type": "boon", "boon": "max_mp"}));
    assert_eq!(to_value(boon).unwrap(), posted);
    assert_eq!(from_value::<Action>(posted).unwrap(), boon);
}

#[test]
fn anything_else_is_refused() {
    for posted in [
        json!({"type": "attack", "damage": 9999}),
        json!({"type": "take", "boon": "hp"}),
        json!({"type": "take", "boon": null}),
        json!({"type": "boon"}),
        json!({"type": "boon", "boon": "immortality"}),
        json!({"type": "boon", "boon": "hp", "amount": 9999}),
        json!({"type": "win"}),
        json!("attack"),
        json!({}),
    ] {
        assert!(from_value::<Action>(posted.clone()).is_err(), "{posted}");
    }
}

#[test]
fn a_blow_says_who_struck_whom_and_what_is_left() {
    assert_eq!(
        to_value(&TestRun::duel().play(Action::Attack).events[0]).unwrap(),
        json!({"type": "hit", "by": "hero", "kind": "plain", "guarded": false,
               "side": "enemy", "amount": 100, "hp": 900})
    );
}
