//! Everything that a host can set, parsed once at start.

use std::env;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use ipnet::IpNet;
use lettre::message::Mailbox;
use lettre::{AsyncSmtpTransport, Tokio1Executor};
use tracing::Level;
use url::Url;

#[derive(Clone)]
pub struct Settings {
    pub data_dir: PathBuf,
    pub database_url: Option<String>,
    pub postgres_bin: Option<PathBuf>,
    pub port: Option<u16>,
    pub public_url: Option<Url>,
    pub paywall: bool,
    pub rate_limit: bool,
    pub trusted_proxies: Vec<IpNet>,
    pub smtp_url: Option<String>,
    pub mail_from: Mailbox,
    pub stripe: Option<Stripe>,
    /// Maps across and down.
    pub village_size: [u8; 2],
    pub max_connections: usize,
    /// How long a client may take to send a request's head, or its body, or to take a reply.
    pub client_timeout: Duration,
    pub log_level: Level,
    pub logs_as_json: bool,
    pub metrics_listen: Option<SocketAddr>,
}

#[derive(Clone)]
pub struct Stripe {
    pub secret_key: String,
    pub price_id: String,
    pub webhook_secret: String,
    pub api_base: Option<Url>,
    pub checkout_url: Option<Url>,
}

impl Settings {
    /// Reads the environment, and under it a `.env` file in the working folder.
    pub fn from_env(data_dir: Option<PathBuf>) -> Result<Self> {
        let file: Vec<(String, String)> = match dotenvy::from_path_iter(".env") {
            Ok(lines) => lines.collect::<Result<_, _>>().map_err(|_| {
                // The parser's own message quotes the line, which may hold a secret.
                anyhow!(
                    "cannot read .env: write each line as NAME=value, quoting values with spaces"
                )
            })?,
            Err(error) if error.not_found() => Vec::new(),
            Err(error) => bail!("cannot read .env ({error}): fix its permissions or remove it"),
        };
        let from_file =
            |name: &str| file.iter().rfind(|line| line.0 == name).map(|line| line.1.clone());
        Self::read(data_dir, |name| env::var(name).ok().or_else(|| from_file(name)))
    }

    pub fn read(
        data_dir: Option<PathBuf>,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let source = Source(&lookup);
        let (stripe, smtp_url) = (source.stripe()?, source.smtp_url()?);
        Ok(Self {
            data_dir: match data_dir.or_else(|| source.text("EMBERWAKE_DATA_DIR").map(Into::into)) {
                Some(folder) => folder,
                None => default_data_dir()?,
            },
            database_url: source.text("DATABASE_URL"),
            postgres_bin: source.text("EMBERWAKE_POSTGRES_BIN").map(Into::into),
            port: source.parse("PORT", "a number up to 65535", |text| text.parse().ok())?,
            public_url: source.parse(
                "EMBERWAKE_PUBLIC_URL",
                "an address with no path, such as https://game.example",
                origin,
            )?,
            paywall: source
                .parse("EMBERWAKE_PAYWALL", "auto, on or off", switch_or_auto)?
                .flatten()
                .unwrap_or(stripe.is_some()),
            rate_limit: source.parse("EMBERWAKE_RATE_LIMIT", "on or off", switch)?.unwrap_or(true),
            trusted_proxies: source
                .parse(
                    "EMBERWAKE_TRUSTED_PROXIES",
                    "addresses or ranges, such as 10.0.0.0/8",
                    networks,
                )?
                .unwrap_or_default(),
            mail_from: source.mail_from(smtp_url.is_some())?,
            village_size: source
                .parse("EMBERWAKE_VILLAGE_SIZE", "1 to 9 maps each way, such as 3 or 4x2", grid)?
                .unwrap_or([3, 3]),
            max_connections: source
                .parse("EMBERWAKE_MAX_CONNECTIONS", "a number from 4 to 1000000", |text| {
                    text.parse().ok().filter(|count| (4..=1_000_000).contains(count))
                })?
                .unwrap_or(10_000),
            client_timeout: source
                .parse("EMBERWAKE_CLIENT_TIMEOUT", "a number of seconds from 1 to 3600", seconds)?
                .unwrap_or(Duration::from_secs(30)),
            log_level: source
                .parse("EMBERWAKE_LOG", "error, warn, info or debug", |text| text.parse().ok())?
                .unwrap_or(Level::INFO),
            logs_as_json: source
                .parse("EMBERWAKE_LOG_FORMAT", "text or json", is_json)?
                .unwrap_or(false),
            metrics_listen: source.parse(
                "EMBERWAKE_METRICS_LISTEN",
                "an address and port, such as 127.0.0.1:9090",
                |text| text.parse().ok(),
            )?,
            smtp_url,
            stripe,
        })
    }

    /// The full address of `path`, for mail and for Stripe. It never comes from a request's `Host`.
    pub fn link(&self, path: &str) -> String {
        let base = self.public_url.as_ref().map_or("http://127.0.0.1:8080", Url::as_str);
        format!("{}{path}", base.trim_end_matches('/'))
    }

    /// With no way to send mail, no address needs confirming.
    pub fn confirms_addresses(&self) -> bool {
        self.smtp_url.is_some()
    }

    pub fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.scheme() == "https")
    }
}

struct Source<'a>(&'a dyn Fn(&str) -> Option<String>);

impl Source<'_> {
    /// A blank setting counts as unset, as Compose files often leave them.
    fn text(&self, name: &str) -> Option<String> {
        self.0(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    fn parse<T>(
        &self,
        name: &str,
        wanted: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let complain = |text: &str| anyhow!("{name} is {text:?}: set it to {wanted}");
        self.text(name).map(|text| parse(&text).ok_or_else(|| complain(&text))).transpose()
    }

    fn stripe(&self) -> Result<Option<Stripe>> {
        let names = ["STRIPE_SECRET_KEY", "STRIPE_PRICE_ID", "STRIPE_WEBHOOK_SECRET"];
        match names.map(|name| self.text(name)) {
            [None, None, None] => Ok(None),
            [Some(secret_key), Some(price_id), Some(webhook_secret)] => {
                let api_base = self.parse("STRIPE_API_BASE", "an address with no path", origin)?;
                let checkout_url =
                    self.parse("STRIPE_CHECKOUT_URL", "an address with no path", origin)?;
                Ok(Some(Stripe { secret_key, price_id, webhook_secret, api_base, checkout_url }))
            }
            _ => {
                let missing: Vec<_> =
                    names.into_iter().filter(|name| self.text(name).is_none()).collect();
                bail!("Stripe is half set up: set {} too, or unset the rest", missing.join(" and "))
            }
        }
    }

    fn smtp_url(&self) -> Result<Option<String>> {
        let url = self.text("SMTP_URL");
        // The value is not quoted back, as it holds a password.
        if url
            .as_ref()
            .is_some_and(|url| AsyncSmtpTransport::<Tokio1Executor>::from_url(url).is_err())
        {
            bail!(
                "SMTP_URL is not a mail server's address: write it as smtps://user:password@host"
            );
        }
        Ok(url)
    }

    fn mail_from(&self, is_needed: bool) -> Result<Mailbox> {
        let wanted = "a sender such as Emberwake <game@example.com>";
        match self.parse("EMBERWAKE_MAIL_FROM", wanted, |text| text.parse().ok())? {
            Some(sender) => Ok(sender),
            None if is_needed => bail!("SMTP_URL needs EMBERWAKE_MAIL_FROM: set it to {wanted}"),
            None => Ok("Emberwake <emberwake@localhost>".parse()?),
        }
    }
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn switch_or_auto(text: &str) -> Option<Option<bool>> {
    if text.eq_ignore_ascii_case("auto") { Some(None) } else { switch(text).map(Some) }
}

fn grid(text: &str) -> Option<[u8; 2]> {
    let (across, down) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|maps| (1..=9).contains(maps));
    Some([side(across)?, side(down)?])
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim_end_matches(['s', ' ']).parse().ok();
    seconds.filter(|seconds| (1..=3600).contains(seconds)).map(Duration::from_secs)
}

fn is_json(text: &str) -> Option<bool> {
    ["text", "json"].iter().position(|known| known.eq_ignore_ascii_case(text)).map(|nth| nth == 1)
}

fn origin(text: &str) -> Option<Url> {
    Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/")
}

fn networks(text: &str) -> Option<Vec<IpNet>> {
    text.split([',', ';', ' '])
        .filter(|item| !item.is_empty())
        .map(|item| item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from)).ok())
        .collect()
}

fn default_data_dir() -> Result<PathBuf> {
    if nix::unistd::geteuid().is_root() {
        return Ok("/var/lib/emberwake".into());
    }
    let base = env::var_os("XDG_DATA_HOME")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
        .or_else(|| env::home_dir().map(|home| home.join(".local/share")))
        .context("there is no home folder to keep data in: pass --data-dir")?;
    Ok(base.join("emberwake"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Settings> {
        Settings::read(Some("data".into()), |asked| (asked == name).then(|| value.to_owned()))
    }

    #[test]
    fn case_spaces_and_blanks_are_forgiven() {
        assert!(with("EMBERWAKE_PAYWALL", " ON ").unwrap().paywall);
        assert!(!with("EMBERWAKE_RATE_LIMIT", "False").unwrap().rate_limit);
        assert_eq!(with("DATABASE_URL", " ").unwrap().database_url, None);
        assert_eq!(with("EMBERWAKE_VILLAGE_SIZE", "4 X 2").unwrap().village_size, [4, 2]);
        assert_eq!(with("EMBERWAKE_VILLAGE_SIZE", "5").unwrap().village_size, [5, 5]);
        let proxies = with("EMBERWAKE_TRUSTED_PROXIES", "10.0.0.0/8, ::1").unwrap().trusted_proxies;
        assert_eq!(proxies, ["10.0.0.0/8".parse().unwrap(), "::1/128".parse().unwrap()]);
    }

    #[test]
    fn a_bad_value_is_named_with_its_fix() {
        let error = with("EMBERWAKE_PAYWALL", "maybe").err().unwrap();
        assert_eq!(error.to_string(), r#"EMBERWAKE_PAYWALL is "maybe": set it to auto, on or off"#);
        assert!(with("PORT", "70000").is_err());
        assert!(with("EMBERWAKE_VILLAGE_SIZE", "0x3").is_err());
        assert!(with("EMBERWAKE_PUBLIC_URL", "game.example").is_err());
    }
}
