//! What all pages and API routes share.

pub mod admins;
pub mod api;
pub mod art;
pub mod assets;
pub mod batch;
pub mod chart;
pub mod client;
mod cookie;
pub mod error;
pub mod error_page;
pub mod extract;
mod faults;
pub mod guard;
pub mod guest;
mod login;
pub mod observe;
pub mod outage;
pub mod page;
pub mod page_cache;
pub mod player;
pub mod session;
mod site;
pub mod stats;
pub mod throttle;
pub mod words;

pub use client::ClientAddress;
pub use error::{Error, Result};
pub use faults::Faults;
pub use login::PlayerId;
pub use page::{Page, html};
pub use player::{Admin, Member, Player, Visitor};
pub use site::Site;
