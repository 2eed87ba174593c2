//! Twitch's web API.

use std::time::Duration;

use anyhow::Result;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::auth::{Auth, Identity, read};
use crate::platform::settings::Twitch;
use crate::web::Site;

const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Helix<'a> {
    pub auth: Auth<'a>,
    settings: &'a Twitch,
    http: Client,
}

impl<'a> Helix<'a> {
    pub fn new(site: &'a Site, settings: &'a Twitch) -> Result<Self> {
        let http = Client::builder().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none());
        let http = http.build()?;
        Ok(Self { auth: Auth::new(site, settings, http.clone()), settings, http })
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

    /// False if this viewer takes no whispers from the bot. True does not prove that it arrived.
    pub async fn whisper(&self, from: &Identity, to: &str, message: &str) -> Result<bool> {
        let fill = |request: RequestBuilder| {
            request
                .query(&[("from_user_id", from.user_id.as_str()), ("to_user_id", to)])
                .header(CONTENT_TYPE, "application/json")
                .body(serde_json::json!({"message": message}).to_string())
        };
        let response = self.call(Method::POST, "helix/whispers", fill).await?;
        if matches!(response.status(), StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND) {
            return Ok(false);
        }
        response.error_for_status()?;
        Ok(true)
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
        let response = send(self.auth.identity().await?).await?;
        if response.status() != StatusCode::UNAUTHORIZED {
            return Ok(response);
        }
        self.auth.revalidate().await;
        Ok(send(self.auth.identity().await?).await?)
    }
}
