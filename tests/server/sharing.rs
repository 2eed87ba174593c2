//! Challenges, replays, watching, and the story of a death.

use serde_json::{Value, json};

use crate::support::{Client, RunJson, TestApp};

/// Four wins, taking every weapon, and then death.
async fn short_life(player: &Client, run: Value) -> Value {
    player
        .play_to_death(
            player
                .play_well_until(run, |run| run["view"]["wins"] == 4 && run["status"] == "live")
                .await,
        )
        .await
}

async fn events(player: &Client, run: &Value) -> Vec<Value> {
    player.get(&format!("{}?after=0", run.api_path())).await.json()["events"]
        .as_array()
        .unwrap()
        .clone()
}

fn escaped(name: &Value) -> String {
    name.as_str().unwrap().replace('\'', "&#39;")
}

#[tokio::test]
async fn a_challenge_walks_the_same_road_unranked_and_ends_side_by_side() {
    let app = TestApp::new().await;
    let (ada, bea) = (app.member("Ada").await, app.member("Bea").await);
    let live = ada.start_run().await;
    bea.post_json("/api/v1/runs", json!({"challenge": live.id()})).await.expect(409);
    let original = short_life(&ada, live).await;
    let page = format!("{}/challenge", original.page_path());
    app.visitor().get(&page).await.says("A challenge from <bdi>Ada").says("og:title");
    app.sql("insert into codex_revisions (id, entries, created_at) values (2, '[]', now())").await;

    let answer =
        bea.post_json("/api/v1/runs", json!({"challenge": original.id()})).await.expect(201).json();
    let answer = short_life(&bea, answer).await;
    assert_eq!(events(&bea, &answer).await, events(&ada, &original).await);
    bea.get(&answer.page_path())
        .await
        .says("A dead heat")
        .says("<bdi>Ada</bdi>:")
        .says("<bdi>Bea</bdi>:");
    ada.get(&page).await.says("Best answers").says(answer.id());
    for board in ["standard", "challenge"] {
        ada.get(&format!("/api/v1/leaderboard?variant={board}")).await.expect(200).lacks("Bea");
    }
    bea.get("/players/Bea").await.says("0 of ").says("None yet");
    for odd in [
        json!({"variant": "challenge"}),
        json!({"variant": "standard", "challenge": original.id()}),
    ] {
        bea.post_json("/api/v1/runs", odd).await.expect(422);
    }
}

#[tokio::test]
async fn a_replay_has_every_fight_and_comes_from_the_stored_events() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let live = ada.start_run().await;
    ada.get(&format!("{}/replay", live.page_path())).await.expect(303);
    let run = short_life(&ada, live).await;
    let replay = format!("{}/replay", run.page_path());
    let openings: Vec<_> = events(&ada, &run)
        .await
        .into_iter()
        .filter(|event| event["type"] == "fight_began" && event["attempt"] == 1)
        .collect();
    assert!(openings.len() >= 5);
    // With another seed, the rules would tell another tale.
    app.sql("update runs set seed = sha256(seed)").await;
    for (chapter, opening) in (1..).zip(&openings) {
        let page = app.visitor().get(&format!("{replay}?chapter={chapter}")).await.expect(200);
        page.says(&format!("selected>Fight {chapter}: {}", escaped(&opening["enemy"]["name"])));
    }
    for chapter in [0, openings.len() + 1] {
        ada.get(&format!("{replay}?chapter={chapter}")).await.expect(404).says("chapters 1 to");
    }
    for list in ["/leaderboard", "/profile", "/players/ada"] {
        ada.get(list).await.says(&replay);
    }
}

#[tokio::test]
async fn a_player_can_turn_watching_off() {
    let app = TestApp::new().await;
    let ada = app.guest().await;
    let run = ada.start_run().await;
    for (allowed, status) in [("false", 403), ("true", 200), ("false", 403)] {
        ada.post_form("/profile/watching", &[("allowed", allowed)]).await.expect(303);
        for path in [run.api_path(), run.page_path()] {
            app.visitor().get(&path).await.expect(status);
            ada.get(&path).await.expect(200);
        }
    }
    ada.play_to_death(run.clone()).await;
    app.visitor().get(&run.page_path()).await.expect(200);
}

#[tokio::test]
async fn the_death_page_tells_the_story_and_has_a_preview() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let run = short_life(&ada, ada.start_run().await).await;
    let (view, mut page) = (&run["view"], app.visitor().get(&run.page_path()).await);
    for taken in events(&ada, &run).await.iter().filter(|event| event["type"] == "loot_taken") {
        page = page.says(&format!("<b>{}</b>", escaped(&taken["weapon"]["name"])));
    }
    assert_eq!(
        page.text.matches("<th scope=\"row\">Fight ").count() as u64,
        view["fight"].as_u64().unwrap()
    );
    page.says(&format!("Killed by {}", escaped(&view["enemy"]["name"])))
        .says(&format!(" for {}</b>", view["best_blow"]["amount"]))
        .says(r#"property="og:title" content="Ada’s run in The Gauntlet""#)
        .says(r#"property="og:description" content="Brannoc: Level"#)
        .says(&format!("value=\"{}{}\"", app.url, run.page_path()));
}
