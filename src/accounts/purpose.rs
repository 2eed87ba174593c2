//! What a mailed link is for.

use time::Duration;

#[derive(Clone, Copy, Debug, sqlx::Type)]
#[sqlx(type_name = "link_purpose", rename_all = "lowercase")]
pub enum Purpose {
    Confirm,
    Reset,
}

impl Purpose {
    pub fn lifetime(self) -> Duration {
        match self {
            Self::Confirm => Duration::DAY,
            Self::Reset => Duration::HOUR,
        }
    }

    pub fn path(self, token: &str) -> String {
        match self {
            Self::Confirm => format!("/confirm/{token}"),
            Self::Reset => format!("/reset/{token}"),
        }
    }
}
