//! The top ten.

use std::cmp::Reverse;
use std::sync::Arc;

use serde_json::{Value, json};
use time::Duration;
use tokio::task::JoinSet;

use crate::support::{Client, RunJson, TestApp};

async fn board(client: &Client) -> Vec<Value> {
    client.get("/api/v1/leaderboard").await.expect(200).json()["entries"]
        .as_array()
        .unwrap()
        .clone()
}

fn runs_on(board: &[Value]) -> Vec<&str> {
    board.iter().map(|place| place["run"].as_str().unwrap()).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn many_deaths_at_once_leave_the_right_ten_in_one_order() {
    let app = TestApp::new().await;
    app.clock.advance(Duration::ZERO);
    let elsewhere = app.second_server(&[]).await;
    let (mut deaths, together) = (JoinSet::new(), Arc::new(tokio::sync::Barrier::new(24)));
    for number in 0..24 {
        let player = app.member(&format!("Player{number}")).await;
        let player = if number % 2 == 0 { player } else { player.copy_to(&elsewhere) };
        let together = Arc::clone(&together);
        deaths.spawn(async move {
            together.wait().await;
            (player.die().await, player)
        });
    }
    let mut dead = deaths.join_all().await;
    // The clock stands still, so equal scores fall back on the id.
    dead.sort_by_key(|(run, _)| (Reverse(run["score"].as_u64()), run.id().to_owned()));

    let places = board(&app.visitor()).await;
    assert_eq!(runs_on(&places), dead[..10].iter().map(|(run, _)| run.id()).collect::<Vec<_>>());
    assert_eq!(board(&Client::new(&elsewhere)).await, places);
    let page = app.visitor().get("/leaderboard").await.text;
    let on_page: Vec<_> = page.split("href=\"/runs/").skip(1).map(|link| &link[..36]).collect();
    assert_eq!(
        on_page.chunk_by(PartialEq::eq).map(|links| links[0]).collect::<Vec<_>>(),
        runs_on(&places)
    );
    for (index, (run, player)) in dead.iter().enumerate() {
        let page = player.get(&run.page_path()).await;
        if let Some(place) = places.get(index) {
            assert_eq!((&place["rank"], &place["score"]), (&json!(index + 1), &run["score"]));
            page.says(&format!("Number {} on the leaderboard", index + 1));
        } else {
            let short = places[9]["score"].as_u64().unwrap() - run["score"].as_u64().unwrap() + 1;
            page.says(&format!(">{short} point"));
        }
    }
}

#[tokio::test]
async fn a_tie_goes_to_the_earlier_run_and_a_struck_score_leaves_no_hole() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let mut ids = Vec::new();
    for _ in 0..11 {
        app.clock.advance(Duration::MINUTE);
        ids.push(ada.die().await.id().to_owned());
    }
    app.sql("update runs set score = 500").await;
    assert_eq!(runs_on(&board(&ada).await), ids[..10]);
    app.sql(&format!("update runs set struck = true where id = '{}'", ids[0])).await;
    assert_eq!(runs_on(&board(&ada).await), ids[1..]);
}

#[tokio::test]
async fn a_guests_run_appears_on_sign_up() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.die().await;
    assert!(board(&guest).await.is_empty());
    guest.get(&run.page_path()).await.says("Sign up to claim it");
    guest.sign_up("Ada").await.expect(303);
    let places = board(&guest).await;
    assert_eq!((runs_on(&places), &places[0]["player"]), (vec![run.id()], &json!("Ada")));
}

#[tokio::test]
async fn behind_the_paywall_only_premium_runs_of_premium_players_rank() {
    let app = TestApp::with_paywall().await;
    let ada = app.member("Ada").await;
    let free = ada.die().await;
    ada.get(&free.page_path()).await.says("Upgrade").lacks("on the leaderboard");
    app.sql("update players set premium = true").await;
    let premium = ada.die().await;
    assert_eq!(runs_on(&board(&ada).await), [premium.id()]);
    app.sql("update players set premium = false").await;
    assert!(board(&ada).await.is_empty());
}
