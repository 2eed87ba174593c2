//! Whatever happens to a payment, and whether its events come in any order, repeated or not at all,
//! the order ends in the right state.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use tokio::task::JoinSet;

use super::shop::{CONFIRMATION, Shop};
use crate::stripe_double::Action;

const CASES: u32 = 128;
const SEED: u64 = 0x5712_19E0;

#[derive(Clone, Debug)]
enum Step {
    /// One of the things that Stripe allows just now.
    Happen(Index),
    /// Some of the events so far, all at once, whether or not they have been sent before.
    Deliver(Vec<Index>),
    /// Each event that has never been sent, shuffled. That alone must put the order right.
    CatchUp(Vec<Index>),
    ComeBack,
    LetTheJobLook,
}

/// A story ends when the last events arrive, or when they never do and the job looks.
fn stories() -> impl Strategy<Value = (Vec<Step>, Step)> {
    let catch_up = || vec(any::<Index>(), 8).prop_map(Step::CatchUp);
    let step = prop_oneof![
        6 => any::<Index>().prop_map(Step::Happen),
        2 => vec(any::<Index>(), 1..4).prop_map(Step::Deliver),
        2 => catch_up(),
        1 => select(vec![Step::ComeBack, Step::LetTheJobLook]),
    ];
    (vec(step, 0..12), prop_oneof![catch_up(), Just(Step::LetTheJobLook)])
}

/// The right state, from the actions alone.
fn status_after(actions: &[Action]) -> &'static str {
    actions.iter().fold("open", |status, action| match (status, action) {
        ("charged_back", _) | (_, Action::LoseDispute) => "charged_back",
        (_, Action::Pay | Action::ClearDebit | Action::FailRefund) => "paid",
        (_, Action::PayByDebit) => "pending",
        (_, Action::BounceDebit) => "failed",
        (_, Action::Expire) => "expired",
        (_, Action::Refund) => "refunded",
        (_, Action::Decline | Action::RefundPart | Action::Dispute | Action::WinDispute) => status,
    })
}

struct Story<'a> {
    shop: &'a Shop,
    session: String,
    actions: Vec<Action>,
    events: Vec<Value>,
    unsent: Vec<Value>,
    has_had_premium: bool,
}

impl<'a> Story<'a> {
    async fn begin(shop: &'a Shop) -> Self {
        let fresh = "delete from orders; delete from jobs; delete from throttles;
            update players set premium = false";
        shop.app.sql(fresh).await;
        shop.mail().await;
        let session = shop.check_out().await;
        let (actions, events, unsent) = Default::default();
        Self { shop, session, actions, events, unsent, has_had_premium: false }
    }

    async fn take(&mut self, step: &Step) {
        match step {
            Step::Happen(choice) => self.happen(choice),
            Step::Deliver(_) if self.events.is_empty() => {}
            Step::Deliver(choices) => {
                self.deliver(
                    choices.iter().map(|choice| choice.get(&self.events).clone()).collect(),
                )
                .await;
            }
            Step::CatchUp(shuffle) => {
                for choice in shuffle.iter().cycle().take(self.unsent.len()) {
                    self.deliver(vec![choice.get(&self.unsent).clone()]).await;
                }
                self.expect_the_right_state().await;
            }
            Step::ComeBack => drop(self.shop.come_back(&self.session).await.expect(200)),
            Step::LetTheJobLook => {
                self.shop.app.sql("update jobs set run_at = '2000-01-01'").await;
                self.shop.app.app.run_due_jobs().await.unwrap();
                self.expect_the_right_state().await;
            }
        }
        self.note_premium().await;
    }

    fn happen(&mut self, choice: &Index) {
        let mut allowed = Action::LABELLED.map(|(action, _)| action).to_vec();
        allowed.retain(|action| {
            self.shop.stripe.ledger().session(&self.session).unwrap().allows(*action)
        });
        if !allowed.is_empty() {
            let action = *choice.get(&allowed);
            self.shop.happen(&self.session, action);
            self.actions.push(action);
            let events = self.shop.stripe.take_events();
            self.unsent.extend(events.clone());
            self.events.extend(events);
        }
    }

    async fn deliver(&mut self, events: Vec<Value>) {
        self.unsent.retain(|event| !events.contains(event));
        let deliveries = events.into_iter().map(|event| {
            let stripe = self.shop.stripe.clone();
            async move { stripe.deliver(&event).await }
        });
        let answers = deliveries.collect::<JoinSet<_>>().join_all().await;
        assert!(answers.iter().all(|status| *status == Some(200)), "{answers:?}");
    }

    async fn note_premium(&mut self) {
        self.has_had_premium |= self.shop.has_premium().await;
        let has_paid =
            self.actions.contains(&Action::Pay) || self.actions.contains(&Action::ClearDebit);
        assert!(has_paid || !self.has_had_premium, "premium after only {:?}", self.actions);
    }

    async fn expect_the_right_state(&self) {
        let (shop, status) = (self.shop, status_after(&self.actions));
        let found: Vec<String> =
            sqlx::query_scalar("select status from orders").fetch_all(&shop.app.db).await.unwrap();
        assert_eq!(found, [status], "after {:?}", self.actions);
        assert_eq!(shop.has_premium().await, status == "paid", "after {:?}", self.actions);
    }

    async fn end(self) -> &'static str {
        let mail = self.shop.mail().await;
        let confirmations = mail.iter().filter(|letter| *letter == CONFIRMATION).count();
        assert_eq!(confirmations, usize::from(self.has_had_premium), "after {:?}", self.actions);
        status_after(&self.actions)
    }
}

#[test]
fn events_in_any_order_repeated_or_not_at_all_end_in_the_right_state() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let shop = runtime.block_on(Shop::new());
    let _context = runtime.enter();
    let reached = RefCell::new(BTreeSet::new());
    let config = Config {
        cases: CASES,
        rng_seed: RngSeed::Fixed(SEED),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&stories(), |(steps, ending)| {
        let status = runtime.block_on(async {
            let mut story = Story::begin(&shop).await;
            for step in steps.iter().chain([&ending]) {
                story.take(step).await;
            }
            story.end().await
        });
        reached.borrow_mut().insert((status, matches!(ending, Step::LetTheJobLook)));
        Ok(())
    });
    result.unwrap();
    assert_eq!(reached.borrow().len(), 7 * 2, "each state is reached by each ending: {reached:?}");
    drop(shop);
}
