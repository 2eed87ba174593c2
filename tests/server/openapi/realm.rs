use serde_json::{Value, json};
use time::Duration;

use super::contract::Contract;
use crate::support::{Client, TestApp};

async fn send(api: &Contract, player: &Client, text: &str) -> Value {
    api.post(player, "/api/v1/realm/commands", json!({"text": text})).await.expect(200).json()
}

/// The command of every button that can be pressed.
fn offers(part: &Value) -> Vec<&str> {
    match part {
        Value::Object(button) if button.get("why_not") == Some(&Value::Null) => {
            vec![button["text"].as_str().unwrap()]
        }
        Value::Object(fields) => fields.values().flat_map(offers).collect(),
        Value::Array(items) => items.iter().flat_map(offers).collect(),
        _ => Vec::new(),
    }
}

#[tokio::test]
async fn two_heroes_fight_and_then_press_whatever_is_offered() {
    let app = TestApp::new().await;
    let api = Contract::of(&app).await;
    let see = async |client: &Client| api.get(client, "/api/v1/realm").await.expect(200).json();
    let players = [app.member("Ann").await, app.member("Bob").await];
    for (player, hero) in players.iter().zip(["Brom", "Wren"]) {
        assert!(see(player).await["me"]["hero"].is_null());
        assert_eq!(send(&api, player, &format!("create {hero}")).await["ok"], true);
    }
    app.sql(r#"update realm_players set hero = hero || '{"level": 12}'"#).await;
    assert_eq!(send(&api, &players[0], "attack Bob").await["ok"], true);
    assert_eq!(see(&players[1]).await["me"]["fight"]["must_answer"], true);
    assert_eq!(send(&api, &players[1], "dance").await["ok"], false);

    for turn in 0..30 {
        app.clock.advance(Duration::seconds(30));
        app.app.realm.run_timers().await.unwrap();
        let player = &players[turn % 2];
        let view = see(player).await;
        let offered = offers(&view);
        let rebirth = format!("create Heir {turn}");
        let is_dead = view["me"]["hero"].is_null();
        send(&api, player, if is_dead { &rebirth } else { offered[turn * 7 % offered.len()] })
            .await;
    }
    assert!(see(&app.visitor()).await["me"].is_null());
}
