//! `DATABASE_URL`. sqlx ignores some of libpq's demands on a server, so they are met here.

use anyhow::{Result, anyhow, bail, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

const MALFORMED: &str = "DATABASE_URL is not a PostgreSQL address: write it as postgres://user:password@host/database, or unset it";

pub struct Target {
    pub options: PgConnectOptions,
    /// What to do if it does not answer.
    pub advice: String,
}

pub fn parse(text: &str) -> Result<Target> {
    let is_postgres = |url: &Url| matches!(url.scheme(), "postgres" | "postgresql");
    let mut url = Url::parse(text).ok().filter(is_postgres).ok_or_else(|| anyhow!(MALFORMED))?;
    let given: Vec<_> = url.query_pairs().into_owned().collect();
    url.set_query(None);
    // The parameter, if any, which asks that the server prove who it is.
    let mut demand = None;
    let mut has_root_file = false;
    for (name, value) in &given {
        match (name.as_str(), value.as_str()) {
            ("channel_binding" | "gssencmode", "prefer" | "disable") => {}
            ("channel_binding" | "require_auth", _) | ("sslrootcert", "system") => {
                demand = Some(name.as_str());
            }
            (
                "gssencmode" | "requirepeer" | "requiressl" | "sslcrl" | "sslcrldir"
                | "sslpassword",
                _,
            ) => {
                bail!(
                    "DATABASE_URL has {name}, which Emberwake cannot honour: remove it, and use sslmode=verify-full"
                )
            }
            _ => {
                has_root_file |= name == "sslrootcert";
                url.query_pairs_mut().append_pair(name, value);
            }
        }
    }
    let options = PgConnectOptions::from_url(&url).map_err(|_| anyhow!(MALFORMED))?;
    let demand = match options.get_ssl_mode() {
        PgSslMode::Disable => {
            ensure!(
                demand.is_none(),
                "DATABASE_URL has both {} and sslmode=disable: remove one",
                demand.unwrap_or_default()
            );
            None
        }
        // sqlx trusts the public authorities too, so without the name any website's certificate would pass.
        PgSslMode::VerifyCa | PgSslMode::VerifyFull => demand.or(Some("sslmode")),
        _ => demand.or(has_root_file.then_some("sslrootcert")),
    };
    Ok(match demand {
        None => Target { options, advice: "check DATABASE_URL".into() },
        Some(parameter) => Target {
            options: options.ssl_mode(PgSslMode::VerifyFull),
            advice: format!(
                "check DATABASE_URL, whose {parameter} asks for a certificate in the host's name, from a public authority or one in the file that sslrootcert names"
            ),
        },
    })
}

/// For messages, so without the password.
pub fn describe(options: &PgConnectOptions) -> String {
    let name = options.get_database().unwrap_or(options.get_username());
    match options.get_socket() {
        Some(socket) => format!("the database {name} at {}", socket.display()),
        None => format!("the database {name} at {}:{}", options.get_host(), options.get_port()),
    }
}
