//! Linking a viewer to an account.

use serde_json::json;
use time::Duration;

use super::channel::Channel;
use crate::support::{Client, Reply, TestApp};

async fn new_code(account: &Client) -> String {
    account.post_form("/twitch/code", &[]).await.expect(303);
    account.get("/twitch").await.text.split_once("!link ").unwrap().1[..10].to_owned()
}

async fn confirm(account: &Client, login: &str) -> Reply {
    account.post_form("/twitch/confirm", &[("viewer", &format!("id-{login}"))]).await
}

#[tokio::test]
async fn a_viewer_who_sends_the_code_and_is_confirmed_shares_the_accounts_hero() {
    let chat = Channel::open().await;
    let ada = chat.app.member("Adela").await;
    chat.ask("ada", "!create Crumb").await;
    let stale = new_code(&ada).await;
    chat.app.clock.advance(Duration::minutes(11));
    chat.ask("ada", &format!("!link {stale}")).await.says("too old");
    let fresh = new_code(&ada).await;
    chat.ask("ada", &format!("! link {}", fresh.to_lowercase())).await.says("confirm your name");
    chat.ask("thief", &format!("!link {fresh}")).await.says("used");

    ada.get("/twitch").await.says("<bdi>ada</bdi>").says(r#"value="id-ada""#).lacks("is linked to");
    for _ in 0..2 {
        confirm(&ada, "ada").await.expect(303);
    }
    ada.get("/twitch").await.says("is linked to").says("<bdi>ada</bdi>");
    ada.post_json("/api/v1/realm/commands", json!({"text": "buy dagger"})).await.says("Dagger");
    chat.ask("ada", "!dough").await.says("5");
    ada.post_form("/twitch/unlink", &[]).await.expect(303);
    assert_eq!(ada.get("/api/v1/realm").await.json()["me"]["hero"]["name"], "Crumb");
    chat.ask("ada", "!dough").await.says("0");
    confirm(&ada, "ada").await.expect(409);

    ada.get("/help/realm").await.says(r#"href="/twitch""#);
    let without_twitch = TestApp::new().await;
    without_twitch.member("Bea").await.get("/twitch").await.expect(404);
    without_twitch.visitor().get("/help/realm").await.expect(200).lacks(r#"href="/twitch""#);
}

#[tokio::test]
async fn a_code_that_another_viewer_copies_from_chat_gives_them_nothing() {
    let chat = Channel::open().await;
    let ada = chat.app.member("Adela").await;
    ada.post_json("/api/v1/realm/commands", json!({"text": "create Crumb"})).await.expect(200);
    chat.ask("bea", "!dough").await;
    chat.ask("thief", &format!("!link {}", new_code(&ada).await)).await;
    chat.ask("thief", "!give 10 bea").await;
    assert_eq!(ada.get("/api/v1/realm").await.json()["me"]["coins"], 10);
    ada.get("/twitch").await.says("<bdi>thief</bdi>").lacks("is linked to");

    confirm(&ada, "ada").await.expect(409).says("nobody was linked");
    let code = new_code(&ada).await;
    confirm(&ada, "thief").await.expect(409);

    chat.ask("ada", "!create Crust").await;
    chat.ask("ada", &format!("!link {code}")).await;
    confirm(&ada, "ada").await.expect(409).says("Both have a living hero");
    chat.app.clock.advance(Duration::minutes(11));
    confirm(&ada, "ada").await.expect(409).says("expired");
    assert_eq!(
        chat.app
            .count("realm_players where account_id is not null and twitch_id is not null")
            .await,
        0
    );
}
