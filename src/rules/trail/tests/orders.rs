//! The orders that run for many days.

use super::*;

fn cases() -> [(Trail, Action, Action); 3] {
    let worn = with_health(Trail { travelled: 29, ..fresh() }, [45, 60, 70, 80, 90]);
    let stores = Stores { food: 20, ..worn.stores };
    [
        (worn.clone(), Action::PressOn {}, Action::Continue {}),
        (worn.clone(), Action::RestUntilFit {}, Action::Rest {}),
        (Trail { stores, ..worn }, Action::HuntUntilStocked {}, Action::Hunt {}),
    ]
}

#[test]
fn a_long_order_is_its_single_days_and_ends_at_the_first_reason_to() {
    for (start, order, single) in cases() {
        let has_reason = |trail: &Trail| match order {
            _ if trail.weakest() <= 30 => true,
            Action::PressOn {} => {
                trail.fork.is_some() || trail.post.is_some() || trail.stores.food <= 10
            }
            Action::RestUntilFit {} => trail.weakest() >= 80 || trail.stores.food <= 10,
            _ => trail.stores.food >= 150,
        };
        for number in 0..200 {
            let mut by_hand = start.clone();
            while !has_reason(&by_hand) {
                by_hand = after(&by_hand, &single, number).0;
            }
            assert_eq!(after(&start, &order, number).0, by_hand);
            assert_eq!(by_hand.living().len(), 5, "nobody dies without a warning");
        }
    }
}

#[test]
fn the_dying_are_driven_only_a_day_at_a_time() {
    let (trail, events) = quietly(&with_health(fresh(), [12, 90, 90, 90, 90]), &Action::PressOn {});
    assert_eq!(trail.day, 1);
    assert_eq!(events[1].entry, Some(format!("{} is in danger.", trail.called(0))));
}

#[test]
fn rest_stops_while_there_is_still_time_to_arrive() {
    let late = with_health(Trail { day: 233, travelled: 90, ..fresh() }, [40; 5]);
    assert_eq!(quietly(&late, &Action::RestUntilFit {}).0.day, 235);
}
