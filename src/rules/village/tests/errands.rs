use super::*;

#[test]
fn a_door_starts_an_errand_that_only_the_right_door_ends() {
    let mut stroll = Stroll::new(1, [3, 3]);
    let asker = stroll.village.map().houses[0].clone();
    let Errand { good, to, .. } = stroll.take_errand();
    let (good, wanted) = (good.label(), &to.owner);
    let asking = format!("{}: “Please take this {good} to {wanted}, in ", asker.owner);
    assert!(stroll.village.message.starts_with(&asking));
    assert_eq!(stroll.village.at, asker.doorstep());

    stroll.knock_at(&asker);
    assert_eq!(stroll.village.message, format!("{}: “This is not {wanted}’s house.”", asker.owner));
    assert_eq!(stroll.village.errand.as_ref().unwrap().to, to);
    assert!(stroll.has_earned("village-wrong-door") && !stroll.has_earned("village-neighbour"));

    stroll.knock_at(&to);
    assert!(stroll.village.message.starts_with(&format!("{wanted}: “Thank you for the {good}!")));
    assert_eq!((stroll.village.delivered, &stroll.village.errand), (1, &None));
    assert!(stroll.has_earned("village-neighbour"));
}

#[test]
fn errands_go_on_with_every_good_to_every_other_house() {
    let mut stroll = Stroll::new(2, [1, 1]);
    let mut recipients = BTreeSet::new();
    for _ in 0..200 {
        let errand = stroll.take_errand();
        assert_ne!(errand.to.doorstep(), stroll.village.at);
        assert_eq!(stroll.has_earned("village-pedlar"), stroll.village.goods.len() == 20);
        stroll.deliver();
        recipients.insert(errand.to.owner);
    }
    assert_eq!(recipients.len(), stroll.village.map().houses.len());
    assert!(stroll.has_earned("village-pedlar") && !stroll.village.is_over());
    assert!(serde_json::to_string(&stroll.village).unwrap().len() < 600);
}

#[test]
fn the_shortest_way_scores_full_marks_at_the_twentieth_delivery() {
    let mut stroll = Stroll::new(3, [3, 3]);
    for _ in 0..19 {
        stroll.deliver();
        stroll.walk("sn").unwrap();
    }
    assert_eq!(stroll.village.score(), None);
    assert_eq!(stroll.deliver().last(), Some(&Event::Scored { score: 10_000 }));
    for slug in ["village-round", "village-sure-foot", "village-beeline"] {
        assert!(stroll.has_earned(slug));
    }

    stroll.take_errand();
    stroll.walk("snsn").unwrap();
    assert_eq!(stroll.deliver().len(), 1);
    assert_eq!((stroll.village.score(), stroll.village.is_over()), (Some(10_000), false));
}

#[test]
fn extra_steps_lower_the_score() {
    let mut stroll = Stroll::new(4, [3, 3]);
    let mut shortest = 0;
    for _ in 0..20 {
        shortest += stroll.take_errand().shortest;
        stroll.walk(&"sn".repeat(5)).unwrap();
        stroll.deliver();
        assert!(stroll.village.message.ends_with("10 more than the shortest way."));
    }
    assert_eq!(stroll.village.score(), Some(10_000 * shortest / (shortest + 200)));
    assert!(!stroll.has_earned("village-beeline") && !stroll.has_earned("village-sure-foot"));
}

#[test]
fn a_new_village_ends_the_run_with_a_share_of_the_score() {
    for (deliveries, score) in [(0, 0), (3, 1500)] {
        let mut stroll = Stroll::new(5, [2, 1]);
        for _ in 0..deliveries {
            stroll.deliver();
        }
        stroll.apply(&Action::NewVillage {}).unwrap();
        assert_eq!((stroll.village.score(), stroll.village.is_over()), (Some(score), true));
        assert_eq!(
            stroll
                .village
                .actions(crate::rules::game::ReadContext { codex: &stroll.codex, ruleset: &() }),
            []
        );
        assert!(stroll.walk("s").is_err() && stroll.apply(&Action::NewVillage {}).is_err());
    }
}
