//! The cookie that carries a login. Over HTTPS it has a name that no other site can set, and a
//! browser that holds the plain one is moved over to it, so no guest is lost when a site gains HTTPS.

use axum::http::{HeaderMap, HeaderValue, header};
use time::Duration;
use tower_sessions::cookie::{Cookie, SameSite};
use tower_sessions::session::Id;

pub const LIFETIME: Duration = Duration::days(30);
const PLAIN: &str = "emberwake";
const SECURE: &str = "__Host-emberwake";

/// What one request came with.
pub struct LoginCookies {
    plain: Option<String>,
    secure: Option<String>,
    is_https: bool,
}

impl LoginCookies {
    pub fn read(headers: &HeaderMap, is_https: bool) -> Self {
        let value = |name: &str| {
            let lines = headers.get_all(header::COOKIE).iter();
            let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
            let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
            cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().to_owned())
        };
        let (plain, secure) = (value(PLAIN), value(SECURE));
        // A secure cookie hides the plain one, so it is the one to replace.
        Self { is_https: is_https || secure.is_some(), plain, secure }
    }

    pub fn id(&self) -> Option<Id> {
        self.secure.as_ref().or(self.plain.as_ref())?.parse().ok()
    }

    pub fn is_https(&self) -> bool {
        self.is_https
    }

    pub fn should_become_secure(&self) -> bool {
        self.is_https && self.secure.is_none()
    }

    pub fn set(&self, headers: &mut HeaderMap, id: Id) {
        append(headers, cookie(if self.is_https { SECURE } else { PLAIN }, Some(id)));
        if self.is_https && self.plain.is_some() {
            append(headers, cookie(PLAIN, None));
        }
    }

    pub fn remove(&self, headers: &mut HeaderMap) {
        for (name, value) in [(SECURE, &self.secure), (PLAIN, &self.plain)] {
            if value.is_some() {
                append(headers, cookie(name, None));
            }
        }
    }
}

/// With no id it removes the cookie, which a browser does only if the attributes suit the name.
fn cookie(name: &'static str, id: Option<Id>) -> Cookie<'static> {
    let cookie = Cookie::build((name, id.map(|id| id.to_string()).unwrap_or_default()))
        .path("/")
        .http_only(true)
        .secure(name == SECURE)
        // Strict would drop the cookie on the way back from Stripe or from a link in a mail.
        .same_site(SameSite::Lax);
    if id.is_some() { cookie.max_age(LIFETIME) } else { cookie.removal() }.build()
}

fn append(headers: &mut HeaderMap, cookie: Cookie<'_>) {
    let value = HeaderValue::try_from(cookie.to_string()).expect("an id is plain ASCII");
    headers.append(header::SET_COOKIE, value);
}
