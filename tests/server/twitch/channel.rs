//! A channel with the game in its chat. At the end of a test, no rule of Twitch's may have been broken.

use tokio::task::JoinHandle;
use uuid::Uuid;

use super::double::{CHANNEL, TwitchDouble};
use crate::support::{TestApp, until};

pub struct Channel {
    pub app: TestApp,
    pub twitch: TwitchDouble,
    pub first_server: JoinHandle<()>,
}

/// One reply or announcement out of a merged message.
pub struct Said(pub String);

impl Channel {
    /// With the bot as a moderator, who may answer sooner.
    pub async fn open() -> Self {
        Self::with_bot(true).await
    }

    pub async fn unprivileged() -> Self {
        Self::with_bot(false).await
    }

    async fn with_bot(is_moderator: bool) -> Self {
        let twitch = TwitchDouble::start().await;
        twitch.state().is_moderator = is_moderator;
        let app = TestApp::with(&twitch.settings()).await;
        let channel = Self { first_server: tokio::spawn(app.app.chat()), app, twitch };
        channel.joined(1).await;
        channel
    }

    pub async fn joined(&self, times: u32) {
        until("the bot joined", async || self.twitch.state().joins == times).await;
    }

    /// A viewer's message as the server sends it. Extra `tags` each end in a semicolon.
    pub fn line(&self, login: &str, tags: &str, text: &str) -> String {
        let id = Uuid::new_v4();
        format!(
            "@{tags}id={id};room-id=1;user-id=id-{login} :{login}!{login}@{login}.tmi.twitch.tv PRIVMSG #{CHANNEL} :{text}"
        )
    }

    pub async fn ask(&self, login: &str, text: &str) -> Said {
        let mention = format!("@{login} ");
        let before = self.parts_with(&mention).len();
        self.twitch.broadcast(&self.line(login, "", text));
        until("the bot replied", async || self.parts_with(&mention).len() > before).await;
        self.heard(&mention).await
    }

    /// The latest with these words in it.
    pub async fn heard(&self, words: &str) -> Said {
        until(&format!("the bot said {words}"), async || !self.parts_with(words).is_empty()).await;
        Said(self.parts_with(words).pop().unwrap())
    }

    pub fn transcript(&self) -> String {
        let state = self.twitch.state();
        state.said.iter().map(|(_, message)| message.as_str()).collect::<Vec<_>>().join(" | ")
    }

    fn parts_with(&self, words: &str) -> Vec<String> {
        self.transcript()
            .split(" | ")
            .filter(|part| part.contains(words))
            .map(String::from)
            .collect()
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.twitch.state().broken_rules, [""; 0]);
        }
    }
}

impl Said {
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.0.contains(words), "{words:?} is not in: {}", self.0);
        self
    }
}
