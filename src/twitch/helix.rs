//! Twitch's web API, and keeping the bot's token good for it.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use time::OffsetDateTime;
use tokio::sync::Mutex;

use super::tokens::{self, Tokens};
use crate::platform::settings::Twitch;
use crate::web::Site;

const TIMEOUT: Duration = Duration::from_secs(10);
/// Twitch demands this of every bot, and checks.
const VALIDATE_EVERY: time::Duration = time::Duration::HOUR;
const CHAT_SCOPES: [&str; 2] = ["chat:read", "chat:edit"];

pub struct Helix<'a> {
    site: &'a Site,
    settings: &'a Twitch,
    http: Client,
    state: Mutex<TokenState>,
}

#[derive(Default)]
struct TokenState {
    identity: Option<(Identity, OffsetDateTime)>,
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

impl<'a> Helix<'a> {
    pub fn new(site: &'a Site, settings: &'a Twitch) -> Result<Self> {
        let http = Client::builder().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none());
        Ok(Self { site, settings, http: http.build()?, state: Mutex::default() })
    }

    /// With a token that was valid within the hour.
    pub async fn identity(&self) -> Result<Identity> {
        let (mut state, now) = (self.state.lock().await, self.site.clock.now());
        if let Some((identity, _)) =
            state.identity.as_ref().filter(|(_, at)| now - *at < VALIDATE_EVERY)
        {
            return Ok(identity.clone());
        }
        self.save(&mut state).await?;
        let stored = tokens::load(self.site, self.settings).await?;
        let mut identity = match &stored {
            Some(stored) => self.validate(&stored.access_token).await?,
            None => None,
        };
        if identity.is_none() {
            let old =
                stored.as_ref().map_or(&self.settings.refresh_token, |old| &old.refresh_token);
            let token = state.unsaved.insert(self.refresh(old).await?).access_token.clone();
            self.save(&mut state).await?;
            identity = self.validate(&token).await?;
        }
        let identity = identity.context("Twitch refuses the token that it has just issued")?;
        ensure!(
            CHAT_SCOPES.iter().all(|scope| identity.may(scope)),
            "the bot may not chat: set TWITCH_REFRESH_TOKEN to one with the scopes {}",
            CHAT_SCOPES.join(" and ")
        );
        state.identity = Some((identity.clone(), now));
        Ok(identity)
    }

    /// Has the token checked, and if need be refreshed, before its next use.
    pub async fn revalidate(&self) {
        self.state.lock().await.identity = None;
    }

    pub async fn is_live(&self) -> Result<bool> {
        #[derive(Deserialize)]
        struct Streams {
            data: Vec<IgnoredAny>,
        }
        let ask =
            |request: RequestBuilder| request.query(&[("user_login", &self.settings.channel)]);
        let streams: Streams = read(self.call(Method::GET, "helix/streams", ask).await?).await?;
        Ok(!streams.data.is_empty())
    }

    /// Success does not prove that it arrived.
    pub async fn whisper(&self, from: &Identity, to: &str, message: &str) -> Result<()> {
        let fill = |request: RequestBuilder| {
            request
                .query(&[("from_user_id", from.user_id.as_str()), ("to_user_id", to)])
                .header(CONTENT_TYPE, "application/json")
                .body(serde_json::json!({"message": message}).to_string())
        };
        self.call(Method::POST, "helix/whispers", fill).await?.error_for_status()?;
        Ok(())
    }

    async fn call(
        &self,
        method: Method,
        path: &str,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response> {
        let url = self.settings.api_base.join(path)?;
        let send = |identity: Identity| {
            let request =
                self.http.request(method.clone(), url.clone()).bearer_auth(identity.token);
            fill(request.header("Client-Id", &self.settings.client_id)).send()
        };
        let response = send(self.identity().await?).await?;
        if response.status() != StatusCode::UNAUTHORIZED {
            return Ok(response);
        }
        self.revalidate().await;
        Ok(send(self.identity().await?).await?)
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
            bail!(
                "Twitch will not refresh the token: check TWITCH_CLIENT_ID and TWITCH_CLIENT_SECRET, or set a new TWITCH_REFRESH_TOKEN"
            );
        }
        read(response).await
    }

    async fn save(&self, state: &mut TokenState) -> Result<()> {
        if let Some(issued) = &state.unsaved {
            tokens::save(self.site, self.settings, issued).await?;
            state.unsaved = None;
        }
        Ok(())
    }
}

/// The parser's own complaint is left out, as it could quote a token.
async fn read<T: DeserializeOwned>(response: Response) -> Result<T> {
    let path = response.url().path().to_owned();
    let body = response.error_for_status()?.bytes().await?;
    serde_json::from_slice(&body)
        .ok()
        .with_context(|| format!("cannot read Twitch's answer to {path}"))
}
