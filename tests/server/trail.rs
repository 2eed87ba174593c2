//! What is special to the Trail: a party's names, trades by amount, and its pages.

use serde_json::{Value, json};

use crate::support::{Client, RunJson, TestApp};

async fn set_out(player: &Client, names: &[&str]) -> Value {
    player
        .post_json("/api/v1/runs", json!({"game": "trail", "names": names}))
        .await
        .expect(201)
        .json()
}

/// Presses on, gives the last answer to each dilemma and fords each river.
async fn travel_until(player: &Client, mut run: Value, done: impl Fn(&Value) -> bool) -> Value {
    while !done(&run) {
        let actions = run["actions"].as_array().unwrap();
        let answer = actions.iter().rfind(|choice| choice["action"]["type"] == "choose");
        let action = answer.unwrap_or(&actions[0])["action"].clone();
        run = player.act(&run, action).await.expect(200).json();
    }
    run
}

/// Server seeds are random, and five bad days can empty a wagon.
async fn fix_seed(app: &TestApp) {
    app.sql("update runs set seed = decode(repeat('07', 32), 'hex')").await;
}

#[tokio::test]
async fn the_form_names_the_party_and_names_stay_text_on_every_page() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let names = ["<i>Zoë</i>", " ", "🐂 {who}", "Kit", "Kit"].map(|name| ("names", name));
    let fields = [&[("game", "trail")][..], &names].concat();
    let page = ada.post_form("/play", &fields).await.expect(303).header("location").to_owned();
    let run = ada.get(&format!("/api/v1{page}")).await.json();
    let name = |who: usize| run["view"]["party"][who]["name"].as_str().unwrap();
    assert_eq!([0, 2, 3, 4].map(name), ["<i>Zoë</i>", "🐂 {who}", "Kit", "Kit"]);
    assert!(!name(1).is_empty());

    let is_escaped = async |path: &str| {
        ada.get(path).await.expect(200).says("&#60;i&#62;Zoë").lacks("<i>Zoë");
    };
    for path in [&page, "/play/trail", "/profile"] {
        is_escaped(path).await;
    }
    travel_until(&ada, run, |run| run["status"] == "ended").await;
    for path in [&page, &format!("{page}/replay"), "/leaderboard?game=trail"] {
        is_escaped(path).await;
    }
    ada.get(&page).await.says("Kit (4)").says("Kit (5)").says("What became of them");
}

#[tokio::test]
async fn a_bad_amount_is_refused_with_its_cause_and_changes_nothing() {
    let app = TestApp::new().await;
    let player = app.guest().await;
    let run = set_out(&player, &[]).await;
    fix_seed(&app).await;
    let run = travel_until(&player, run, |run| run["view"]["post"].is_object()).await;
    let buy =
        |amount| json!({"type": "trade", "give": "food", "get": "medicine", "amount": amount});
    let cases = [
        (json!(0), "is zero"),
        (json!(-3), "cannot be negative"),
        (json!(1.5), "whole number"),
        (json!(1e30), "too large"),
        (json!(99), "and you have"),
        (json!("lots"), "expected a JSON number"),
    ];
    for (amount, why) in cases {
        player.act(&run, buy(amount)).await.expect(422).says(why);
    }
    let unchanged = player.read(&run).await;
    assert_eq!((&unchanged["version"], &unchanged["view"]), (&run["version"], &run["view"]));
    player.act(&run, json!({"type": "rest", "days": 9})).await.expect(422).says("unknown field");
    player.act(&run, buy(json!(1))).await.expect(200).says("You trade");
}

#[tokio::test]
async fn each_chapter_of_a_replay_opens_with_the_graves_dug_so_far() {
    let app = TestApp::new().await;
    let player = app.guest().await;
    let run = set_out(&player, &["Ann"]).await;
    fix_seed(&app).await;
    let run = travel_until(&player, run, |run| run["view"]["post"].is_object()).await;
    app.sql("update runs set state = jsonb_set(state::jsonb, '{party,0,health}', '1')::json").await;
    let run = travel_until(&player, run, |run| run["view"]["river"].is_object()).await;
    player.post_form(&format!("{}/abandon", run.page_path()), &[]).await.expect(303);
    player.get(&run.page_path()).await.says("The wagon turned back");

    let chapter =
        async |number| player.get(&format!("{}/replay?chapter={number}", run.page_path())).await;
    let grave = r#"data-who="0" data-dead="true""#;
    chapter(2).await.says("The road to Wend Water").lacks(grave);
    chapter(3).await.says("The road to Fort Resin").says(grave);
    chapter(4).await.expect(404);
}
