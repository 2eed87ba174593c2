//! Keeps the bot's token good, and says when it is not.

use anyhow::{Context, Result, bail};
use reqwest::header::AUTHORIZATION;
use reqwest::{Client, Response, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use time::{Duration, OffsetDateTime};
use tokio::sync::{Mutex, watch};

use super::refusal;
use super::tokens::{self, Tokens};
use crate::platform::settings::Twitch;
use crate::web::Site;

/// Twitch demands this of every bot, and checks.
const VALIDATE_EVERY: Duration = Duration::HOUR;
/// A refusal seldom ends by itself, and a dead token must not be sent with every call.
const RETRY_REFUSED_AFTER: Duration = Duration::minutes(10);
const CHAT_SCOPES: [&str; 2] = ["chat:read", "chat:edit"];

/// Twitch has said no, and only the host can mend that.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Refused {
    #[error(
        "Twitch will not refresh the token, which may have been revoked. Check TWITCH_CLIENT_ID and TWITCH_CLIENT_SECRET, or set a new TWITCH_REFRESH_TOKEN, and restart."
    )]
    Refresh,
    #[error(
        "The token may not chat. Set TWITCH_REFRESH_TOKEN to one with the scopes chat:read and chat:edit, and restart."
    )]
    Scopes,
}

pub struct Auth<'a> {
    site: &'a Site,
    settings: &'a Twitch,
    http: Client,
    state: Mutex<State>,
    /// The access token that Twitch has vouched for, until it says otherwise.
    valid_token: watch::Sender<Option<String>>,
}

#[derive(Default)]
struct State {
    /// What the last check gave, and when it is next due.
    checked: Option<(Result<Identity, Refused>, OffsetDateTime)>,
    /// Issued while the database was away. They may be the only ones that still work.
    unsaved: Option<Tokens>,
}

/// Whom a token stands for.
#[derive(Clone, Deserialize)]
pub struct Identity {
    pub login: String,
    pub user_id: String,
    scopes: Option<Vec<String>>,
    #[serde(skip)]
    pub token: String,
}

impl Identity {
    pub fn may(&self, scope: &str) -> bool {
        self.scopes.iter().flatten().any(|granted| granted == scope)
    }
}

impl<'a> Auth<'a> {
    pub fn new(site: &'a Site, settings: &'a Twitch, http: Client) -> Self {
        Self {
            site,
            settings,
            http,
            state: Mutex::default(),
            valid_token: watch::Sender::new(None),
        }
    }

    /// With a token that was valid within the hour.
    pub async fn identity(&self) -> Result<Identity> {
        let (mut state, now) = (self.state.lock().await, self.site.clock.now());
        if let Some((outcome, _)) = state.checked.as_ref().filter(|(_, due)| now < *due) {
            return Ok(outcome.clone()?);
        }
        let outcome = match self.check(&mut state).await {
            Ok(identity) => Ok(identity),
            Err(error) => Err(error.downcast::<Refused>()?),
        };
        self.valid_token.send_replace(outcome.as_ref().ok().map(|valid| valid.token.clone()));
        match &outcome {
            Ok(_) => refusal::clear(self.site).await?,
            Err(refused) => refusal::report(self.site, &refused.to_string()).await?,
        }
        let lasts = if outcome.is_ok() { VALIDATE_EVERY } else { RETRY_REFUSED_AFTER };
        state.checked = Some((outcome.clone(), now + lasts));
        Ok(outcome?)
    }

    /// Has the token checked, and if need be refreshed, before its next use.
    pub async fn revalidate(&self) {
        self.state.lock().await.checked.take_if(|(outcome, _)| outcome.is_ok());
    }

    /// Waits until this token is known to have expired or been revoked.
    pub async fn invalidated(&self, token: &str) {
        self.valid_token.subscribe().wait_for(|valid| valid.as_deref() != Some(token)).await.ok();
    }

    async fn check(&self, state: &mut State) -> Result<Identity> {
        self.save(state).await?;
        let stored = tokens::load(self.site, self.settings).await?;
        let mut identity = match &stored {
            Some(stored) => self.validate(&stored.access_token).await?,
            None => None,
        };
        if identity.is_none() {
            self.valid_token.send_replace(None);
            let old =
                stored.as_ref().map_or(&self.settings.refresh_token, |old| &old.refresh_token);
            let token = state.unsaved.insert(self.refresh(old).await?).access_token.clone();
            self.save(state).await?;
            identity = self.validate(&token).await?;
        }
        let identity = identity.context("Twitch refuses the token that it has just issued")?;
        if !CHAT_SCOPES.iter().all(|scope| identity.may(scope)) {
            bail!(Refused::Scopes);
        }
        Ok(identity)
    }

    async fn validate(&self, token: &str) -> Result<Option<Identity>> {
        let request = self.http.get(self.settings.auth_base.join("oauth2/validate")?);
        let response = request.header(AUTHORIZATION, format!("OAuth {token}")).send().await?;
        if response.status() == StatusCode::UNAUTHORIZED {
            return Ok(None);
        }
        Ok(Some(Identity { token: token.to_owned(), ..read(response).await? }))
    }

    async fn refresh(&self, refresh_token: &str) -> Result<Tokens> {
        let request = self.http.post(self.settings.auth_base.join("oauth2/token")?).form(&[
            ("grant_type", "refresh_token"),
            ("refresh_token", refresh_token),
            ("client_id", &self.settings.client_id),
            ("client_secret", &self.settings.client_secret),
        ]);
        let response = request.send().await?;
        if matches!(response.status().as_u16(), 400 | 401 | 403) {
            bail!(Refused::Refresh);
        }
        read(response).await
    }

    async fn save(&self, state: &mut State) -> Result<()> {
        if let Some(issued) = &state.unsaved {
            tokens::save(self.site, self.settings, issued).await?;
            state.unsaved = None;
        }
        Ok(())
    }
}

/// The parser's own complaint is left out, as it could quote a token.
pub async fn read<T: DeserializeOwned>(response: Response) -> Result<T> {
    let path = response.url().path().to_owned();
    let body = response.error_for_status()?.bytes().await?;
    serde_json::from_slice(&body)
        .ok()
        .with_context(|| format!("cannot read Twitch's answer to {path}"))
}
