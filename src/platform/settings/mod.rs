//! Everything that a host can set, parsed once at start.

mod env_file;
mod links;
mod outside_requests;
mod services;
mod source;

use std::env;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use ipnet::IpNet;
use lettre::message::Mailbox;
use tracing::Level;
use url::Url;

use self::outside_requests::OutsideRequests;
pub use self::services::{Stripe, Twitch};
use self::source::{Source, grid, is_json, networks, origin, seconds, switch, switch_or_auto};

pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8080);
/// Loopback, and the ranges that the internet does not route, where hosting platforms have their proxies.
const PRIVATE_NETWORKS: &str = "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 \
    100.64.0.0/10 169.254.0.0/16 ::1 fc00::/7 fe80::/10";

#[derive(Clone)]
pub struct Settings {
    pub data_dir: PathBuf,
    pub database_url: Option<String>,
    pub postgres_bin: Option<PathBuf>,
    pub port: Option<u16>,
    pub public_url: Option<Url>,
    pub listening_on: SocketAddr,
    pub outside_requests: OutsideRequests,
    /// `None` is `auto`.
    pub paywall: Option<bool>,
    pub rate_limit: bool,
    trusted_proxies: Vec<IpNet>,
    pub smtp_url: Option<String>,
    pub mail_from: Mailbox,
    pub stripe: Option<Stripe>,
    pub twitch: Option<Twitch>,
    /// Maps across and down.
    pub village_size: [u8; 2],
    pub max_connections: usize,
    /// How long a client may take to send a request's head, or its body, or to take a reply.
    pub client_timeout: Duration,
    pub log_level: Level,
    pub logs_as_json: bool,
    pub metrics_listen: Option<SocketAddr>,
}

impl Settings {
    /// Reads the environment, and under it a `.env` file in the working folder.
    pub fn from_env(data_dir: Option<PathBuf>) -> Result<Self> {
        let file = env_file::read()?;
        Self::read(data_dir, |name| env::var(name).ok().or_else(|| file.get(name).cloned()))
    }

    pub fn read(
        data_dir: Option<PathBuf>,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let source = Source(&lookup);
        let (stripe, smtp_url) = (source.stripe()?, source.smtp_url()?);
        let data_dir = data_dir.or_else(|| source.text("EMBERWAKE_DATA_DIR").map(Into::into));
        let data_dir = data_dir.map_or_else(default_data_dir, Ok)?;
        Ok(Self {
            listening_on: DEFAULT_ADDRESS,
            outside_requests: OutsideRequests::new(&data_dir),
            data_dir,
            database_url: source.url_with_password("DATABASE_URL")?,
            postgres_bin: source.text("EMBERWAKE_POSTGRES_BIN").map(Into::into),
            port: source.parse("PORT", "a number up to 65535", |text| text.parse().ok())?,
            public_url: source.parse(
                "EMBERWAKE_PUBLIC_URL",
                "an address with no path, such as https://game.example",
                origin,
            )?,
            paywall: source
                .parse("EMBERWAKE_PAYWALL", "auto, on or off", switch_or_auto)?
                .flatten(),
            rate_limit: source.parse("EMBERWAKE_RATE_LIMIT", "on or off", switch)?.unwrap_or(true),
            trusted_proxies: source
                .parse(
                    "EMBERWAKE_TRUSTED_PROXIES",
                    "none, or addresses and ranges such as 10.0.0.0/8",
                    networks,
                )?
                .or_else(|| networks(PRIVATE_NETWORKS))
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
            twitch: source.twitch()?,
            smtp_url,
            stripe,
        })
    }

    /// With no way to send mail, no address needs confirming.
    pub fn confirms_addresses(&self) -> bool {
        self.smtp_url.is_some()
    }

    /// Secret keys begin `sk_test_` or `sk_live_`, and restricted ones `rk_`.
    pub fn is_stripe_test_mode(&self) -> bool {
        self.stripe
            .as_ref()
            .is_some_and(|stripe| stripe.secret_key.split('_').nth(1) == Some("test"))
    }

    pub fn is_trusted_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    pub fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.scheme() == "https")
    }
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
        assert_eq!(with("EMBERWAKE_PAYWALL", " ON ").unwrap().paywall, Some(true));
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

    #[test]
    fn twitch_needs_all_four_and_takes_a_channel_however_it_is_written() {
        let half = with("TWITCH_CHANNEL", "pies").err().unwrap().to_string();
        assert!(half.contains("half set up") && half.contains("TWITCH_REFRESH_TOKEN"), "{half}");
        let channel = |typed: &str| {
            let is_needed = |name: &str| {
                ["CHANNEL", "CLIENT", "REFRESH"]
                    .iter()
                    .any(|part| name.starts_with(&format!("TWITCH_{part}")))
            };
            let read =
                Settings::read(Some("data".into()), |name| is_needed(name).then(|| typed.into()));
            read.ok().map(|settings| settings.twitch.unwrap().channel)
        };
        for typed in ["Pie_Land", "#pie_land", "https://www.twitch.tv/Pie_Land/"] {
            assert_eq!(channel(typed).as_deref(), Some("pie_land"));
        }
        assert_eq!(channel("pies\r\nPART"), None);
    }

    #[test]
    fn junk_in_any_setting_is_taken_or_refused_in_one_line() {
        use proptest::prelude::*;
        let junk = prop::collection::vec(
            prop_oneof![".{0,12}", "[0-9x,./: -]{0,9}", Just("on".into())],
            40,
        );
        let outcome = proptest::test_runner::TestRunner::deterministic().run(
            &(junk, 0..30_usize),
            |(junk, first)| {
                let asked = std::cell::Cell::new(0);
                let lookup = |_: &str| {
                    junk.get(asked.replace(asked.get() + 1))
                        .filter(|_| asked.get() > first)
                        .cloned()
                };
                let complaint = Settings::read(Some("data".into()), lookup).err();
                prop_assert!(complaint.is_none_or(|error| error.to_string().lines().count() == 1));
                Ok(())
            },
        );
        outcome.unwrap();
    }
}
