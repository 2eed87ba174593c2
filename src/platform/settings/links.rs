//! Links to this site. None takes its host from a request, which anyone can write.

use url::{Position, Url};

use super::Settings;

#[derive(Debug, thiserror::Error)]
#[error(
    "others can reach this server, but it does not know its own address: set EMBERWAKE_PUBLIC_URL to the one that players use, and restart"
)]
pub struct NoPublicUrl;

impl Settings {
    /// For a page or a queued mail: the full address of `path`, or just `path` if that is unknown.
    pub fn link(&self, path: &str) -> String {
        self.absolute_link(path).unwrap_or_else(|_| path.to_owned())
    }

    /// For what leaves by mail or through Stripe, and is refused if its reader could not open it.
    /// It takes a path or a [`Self::link`], since the site may have moved while a mail waited.
    pub fn absolute_link(&self, link: &str) -> Result<String, NoPublicUrl> {
        let parsed = Url::parse(link);
        let path = parsed.as_ref().map_or(link, |url| &url[Position::BeforePath..]);
        Ok(format!("{}{path}", self.origin()?))
    }

    /// Says in the log if mail or payments are set up, and must wait for a public address.
    pub fn warn_if_links_are_refused(&self) {
        if let Err(error) = self.origin()
            && (self.smtp_url.is_some() || self.stripe.is_some())
        {
            tracing::warn!("mailed links and payments are on hold: {error}");
        }
    }

    fn origin(&self) -> Result<String, NoPublicUrl> {
        match &self.public_url {
            Some(url) => Ok(url.origin().ascii_serialization()),
            None if self.listening_on.ip().is_loopback() && !self.outside_requests.seen() => {
                Ok(format!("http://{}", self.listening_on))
            }
            None => Err(NoPublicUrl),
        }
    }
}
