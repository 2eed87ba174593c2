//! The Realm's storage and engine. The rules are in `rules::realm`.
//!
//! Every change holds one lock, loads the few players that it needs, runs the rules on them and
//! saves what came of it, all in one transaction.

mod accounts;
mod admin_ops;
mod api;
mod clock;
mod command;
pub mod editing;
mod feed;
pub mod files;
mod head;
mod identity;
mod linking;
pub mod page;
mod player_lookup;
mod slice;
mod tidy;
mod timers;
mod view;

pub use accounts::{export, follow_account, forget_account};
pub use admin_ops::{
    Current, NotSaved, boost, call_boss, current, found, hold, save_world, set_opening,
    set_stream_live,
};
pub use api::api;
pub use clock::keep_time;
pub use command::{Answer, command};
pub use feed::{announcements, last_line};
pub use identity::Sender;
pub use linking::{Linked, link, linked, unlink};
pub use tidy::tidy;
pub use timers::run_timers;
pub use view::view;

/// A row of `players`. The rules' `PlayerId` is a row of `realm_players`.
type AccountId = crate::web::PlayerId;
