//! Where to go once signed in.

use serde::Deserialize;

use crate::web::guard;

#[derive(Deserialize)]
pub struct NextPage {
    #[serde(default)]
    next: String,
}

impl NextPage {
    pub fn path(&self) -> &str {
        guard::local_path(&self.next).unwrap_or("/profile")
    }
}
