//! The ways in which Stripe lets its callers down. A call is named by the start of its line, such
//! as `POST /v1/checkout`.

use tokio::sync::watch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The work is done, but the caller never hears of it.
    LoseAnswer,
    /// A 500, which is kept under the idempotency key.
    Crash,
    RateLimit,
}

#[derive(Default)]
pub struct Faults {
    pub is_down: bool,
    planned: Vec<(&'static str, Fault)>,
    stalls: Vec<(&'static str, usize, Stall)>,
}

/// Holds back answers that are already worked out, so that they arrive stale.
#[derive(Clone, Default)]
pub struct Stall {
    held: watch::Sender<usize>,
    is_released: watch::Sender<bool>,
}

impl Faults {
    /// For the next such call only.
    pub fn plan(&mut self, call: &'static str, fault: Fault) {
        self.planned.push((call, fault));
    }

    /// For the next `count` such calls.
    pub fn stall(&mut self, call: &'static str, count: usize) -> Stall {
        let stall = Stall::default();
        self.stalls.push((call, count, stall.clone()));
        stall
    }

    pub(super) fn take(&mut self, line: &str) -> Option<Fault> {
        let position = self.planned.iter().position(|(call, _)| line.starts_with(call))?;
        Some(self.planned.remove(position).1)
    }

    pub(super) fn stall_for(&mut self, line: &str) -> Option<Stall> {
        let (_, left, stall) =
            self.stalls.iter_mut().find(|(call, left, _)| *left > 0 && line.starts_with(call))?;
        *left -= 1;
        Some(stall.clone())
    }
}

impl Stall {
    pub async fn holds(&self, count: usize) {
        self.held.subscribe().wait_for(|held| *held >= count).await.unwrap();
    }

    pub fn release(&self) {
        self.is_released.send_replace(true);
    }

    pub(super) async fn wait(&self) {
        self.held.send_modify(|held| *held += 1);
        self.is_released.subscribe().wait_for(|is_released| *is_released).await.unwrap();
    }
}
