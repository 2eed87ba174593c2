//! The run engine: nobody cheats, and no turn is lost or doubled.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::support::{RunJson, TestApp};

fn attack() -> Value {
    json!({"type": "attack"})
}

fn has_loot_on_offer(run: &Value) -> bool {
    run["view"]["phase"] == "victory"
}

#[tokio::test]
async fn a_program_that_only_picks_from_actions_plays_to_the_end() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let mut run = guest.post_json("/api/v1/runs", json!({})).await.expect(201).json();
    assert_eq!(
        (&run["game"], &run["view"]["wins"], &run["view"]["hero"]["level"]),
        (&json!("gauntlet"), &json!(0), &json!(1))
    );
    while run["status"] == "live" {
        let (version, actions) =
            (run["version"].as_u64().unwrap(), run["actions"].as_array().unwrap());
        assert!(
            actions.iter().all(|offer| offer["label"].is_string() && offer["detail"].is_string())
        );
        run = guest
            .act(&run, actions[version as usize % actions.len()]["action"].clone())
            .await
            .expect(200)
            .json();
        assert_eq!(run["version"], version + 1);
    }
    assert_eq!((&run["actions"], &run["score"]), (&json!([]), &run["view"]["score"]));
    assert_eq!(run["events"].as_array().unwrap().last().unwrap()["type"], "died");
    guest.act(&run, attack()).await.expect(422).says("has ended");
}

#[tokio::test]
async fn a_reload_another_device_and_another_server_show_the_same_loot() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let run = ada.play_well_until(ada.start_run().await, has_loot_on_offer).await;
    assert!(run["view"]["victory"]["offered"]["name"].is_string());
    assert_eq!(ada.read(&run).await, run.as_read());

    let phone = app.visitor().copy_to(&app.second_server(&[]).await);
    phone.log_in("ada").await.expect(303);
    assert_eq!(phone.get("/api/v1/runs").await.json()["runs"][0]["view"], run["view"]);
    let taken = phone.act(&run, json!({"type": "take"})).await.expect(200).json();
    assert_eq!(taken["view"]["hero"]["weapon"], run["view"]["victory"]["offered"]);
}

#[tokio::test]
async fn nobody_can_declare_a_win_or_invent_a_weapon() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.start_run().await;
    for cheat in [
        json!({"type": "win"}),
        json!({"type": "take"}),
        json!({"type": "boon", "boon": "attack"}),
        json!({"type": "attack", "damage": 9999}),
        json!({"type": "magic_potion"}),
        json!(["attack"]),
        json!(null),
    ] {
        guest.act(&run, cheat).await.expect(422);
    }
    assert_eq!(guest.read(&run).await, run.as_read());

    let run = guest.play_well_until(run, has_loot_on_offer).await;
    guest.act(&run, json!({"type": "take", "weapon": {"attack": 9999}})).await.expect(422);
    guest.act(&run, attack()).await.expect(422);
    assert_eq!(guest.read(&run).await, run.as_read());
}

#[tokio::test]
async fn only_a_hero_that_the_player_may_use_can_be_picked() {
    let app = TestApp::with_paywall().await;
    let guest = app.guest().await;
    let first = async |filter| {
        app.visitor().get(&format!("/api/v1/codex?{filter}")).await.json()["entries"][0]["slug"]
            .clone()
    };
    for (filter, status) in
        [("kind=hero&premium=true", 403), ("kind=enemy&premium=false", 422), ("kind=weapon", 422)]
    {
        let hero = first(filter).await;
        guest.post_json("/api/v1/runs", json!({"hero": hero})).await.expect(status);
        guest.post_form("/play", &[("hero", hero.as_str().unwrap())]).await.expect(status);
    }
    guest.post_json("/api/v1/runs", json!({"seed": 1})).await.expect(422);
    assert_eq!(app.count("runs").await, 0);
    let run = guest.post_json("/api/v1/runs", json!({"hero": " Vesper "})).await.expect(201).json();
    assert_eq!(run["view"]["hero"]["slug"], "vesper");
}

#[tokio::test]
async fn another_players_run_can_be_watched_but_not_touched() {
    let app = TestApp::new().await;
    let (owner, stranger) = (app.guest().await, app.guest().await);
    let run = owner.start_run().await;
    stranger.act(&run, attack()).await.expect(403);
    app.visitor().act(&run, attack()).await.expect(401);
    stranger.post_json(&format!("{}/abandon", run.api_path()), json!({})).await.expect(403);
    stranger.post_form(&format!("{}/abandon", run.page_path()), &[]).await.expect(403);
    stranger
        .post_form(&run.page_path(), &[("version", "1"), ("action", r#"{"type":"attack"}"#)])
        .await
        .expect(403);
    assert_eq!(stranger.read(&run).await["actions"], json!([]));
    assert_eq!(owner.read(&run).await, run.as_read());
}

#[tokio::test]
async fn twenty_copies_of_an_action_have_one_effect() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let (run, elsewhere) = (guest.start_run().await, guest.copy_to(&app.second_server(&[]).await));
    let mut copies = JoinSet::new();
    for tab in [guest.clone(), elsewhere].into_iter().cycle().take(20) {
        let run = run.clone();
        copies.spawn(async move { tab.act(&run, attack()).await });
    }
    let (won, lost): (Vec<_>, Vec<_>) =
        copies.join_all().await.into_iter().partition(|reply| reply.status == 200);
    assert_eq!((won.len(), lost.iter().filter(|reply| reply.status == 409).count()), (1, 19));
    assert_eq!(guest.read(&run).await, won[0].json().as_read());
    assert_eq!(app.count("run_steps").await, 2);
}

#[tokio::test]
async fn twenty_starts_at_once_make_one_run() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let start = |_| {
        let tab = guest.clone();
        async move { tab.post_json("/api/v1/runs", json!({})).await }
    };
    let replies = (0..20).map(start).collect::<JoinSet<_>>().join_all().await;
    let (made, refused): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|reply| reply.status == 201);
    assert_eq!(made.len(), 1);
    for refusal in refused {
        assert_eq!(refusal.expect(409).json()["run"], made[0].json()["id"]);
    }
}

#[tokio::test]
async fn a_stale_tab_is_refused_and_catches_up() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let stale = guest.start_run().await;
    let second = guest.act(&stale, json!({"type": "guard"})).await.expect(200).json();
    let third = guest.act(&second, json!({"type": "guard"})).await.expect(200).json();
    guest.act(&stale, attack()).await.expect(409);
    let caught_up = guest.get(&format!("{}?after=1", stale.api_path())).await.json();
    let missed = [&second, &third].map(|run| run["events"].as_array().unwrap().clone()).concat();
    assert_eq!((&caught_up["events"], &caught_up["view"]), (&json!(missed), &third["view"]));

    let form = [("version", "1"), ("action", r#"{"type":"attack"}"#)];
    guest
        .post_form(&stale.page_path(), &form)
        .await
        .expect(409)
        .says("moved on")
        .says(r#"name="version" value="3""#);
}

#[tokio::test]
async fn an_unchanged_poll_gets_304() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.start_run().await;
    let tag = guest.get(&run.api_path()).await.header("etag").to_owned();
    let poll = async || {
        guest.send(guest.request(Method::GET, &run.api_path()).header("if-none-match", &tag)).await
    };
    assert_eq!(poll().await.expect(304).text, "");
    guest.act(&run, attack()).await.expect(200);
    assert_ne!(poll().await.expect(200).header("etag"), tag);
}

#[tokio::test]
async fn no_reply_shows_a_live_runs_seed() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.start_run().await;
    let seed: Vec<u8> =
        sqlx::query_scalar("select seed from runs").fetch_one(&app.db).await.unwrap();
    for path in
        [format!("{}?after=0&html=true", run.api_path()), run.page_path(), "/profile".into()]
    {
        guest.get(&path).await.expect(200).lacks(&hex::encode(&seed)).lacks("\"seed\"");
    }
}

#[tokio::test]
async fn premium_reaches_a_living_hero_at_once_and_its_loss_makes_them_wait() {
    let app = TestApp::with_paywall().await;
    let ada = app.member("Ada").await;
    let at_limit = |run: &Value| run["view"]["at_free_limit"] == true && has_loot_on_offer(run);
    let run = ada.play_well_until(ada.start_run().await, at_limit).await;
    assert_eq!(run["view"]["hero"]["level"], 2);
    ada.get(&run.page_path()).await.says("free limit").says("Upgrade");

    app.sql("update players set premium = true").await;
    let run = ada.read(&run).await;
    assert_eq!(
        (&run["view"]["hero"]["level"], &run["events"][0]["type"]),
        (&json!(3), &json!("access_changed"))
    );
    ada.get(&run.page_path()).await.lacks("Upgrade");

    app.sql("update players set premium = false").await;
    ada.act(&run, json!({"type": "keep"})).await.expect(403);
    let waiting = ada.read(&run).await;
    assert_eq!((&waiting["view"]["phase"], &waiting["actions"]), (&json!("waiting"), &json!([])));
    ada.get(&run.page_path()).await.says("waits by the fire");

    app.sql("update players set premium = true").await;
    ada.act(&waiting, json!({"type": "keep"})).await.expect(200);
}

#[tokio::test]
async fn an_abandoned_run_earns_no_score_and_frees_the_slot() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let run = ada.start_run().await;
    let abandon = format!("{}/abandon", run.page_path());
    ada.get(&abandon).await.says("Abandon for good");
    assert_eq!(ada.read(&run).await["status"], "live");
    ada.post_form(&abandon, &[]).await.expect(303);
    let ended = ada.read(&run).await;
    assert_eq!(
        (&ended["status"], &ended["score"], &ended["actions"]),
        (&json!("ended"), &json!(null), &json!([]))
    );
    assert_eq!(ada.get("/api/v1/leaderboard").await.json()["entries"], json!([]));
    ada.start_run().await;
}
