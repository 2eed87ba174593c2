//! What is special to the Village: batches, pace, and a score while the run is live.

use serde_json::{Value, json};
use time::Duration;

use crate::support::{Client, RunJson, TestApp};

pub const ONE_MAP: [(&str, &str); 1] = [("EMBERWAKE_VILLAGE_SIZE", "1")];

pub async fn arrive(client: &Client, name: &str) -> Value {
    client
        .post_json("/api/v1/runs", json!({"game": "village", "name": name}))
        .await
        .expect(201)
        .json()
}

fn walk(steps: &str) -> Value {
    json!({"type": "walk", "steps": steps})
}

/// The shortest way to the errand's door on a world of one map, with the knock.
fn way_to_door(view: &Value) -> String {
    let spot = |spot: &Value| (spot["x"].as_i64().unwrap(), spot["y"].as_i64().unwrap());
    let door = spot(&view["errand"]["to"]["door"]);
    let rows = view["map"]["tiles"].as_array().unwrap();
    let tile = |(x, y)| rows.get(y as usize)?.as_str()?.as_bytes().get(x as usize).copied();
    let mut seen = std::collections::BTreeSet::new();
    let mut frontier = std::collections::VecDeque::from([(spot(&view["at"]), String::new())]);
    while let Some(((x, y), way)) = frontier.pop_front() {
        for (letter, next) in
            [('n', (x, y - 1)), ('e', (x + 1, y)), ('s', (x, y + 1)), ('w', (x - 1, y))]
        {
            if next == door {
                return format!("{way}{letter}");
            }
            if tile(next) == Some(b'.') && seen.insert(next) {
                frontier.push_back((next, format!("{way}{letter}")));
            }
        }
    }
    panic!("there is no way to the door in {view}");
}

pub async fn deliver(app: &TestApp, client: &Client, mut run: Value) -> Value {
    while run["view"]["errand"].is_null() {
        app.clock.advance(Duration::seconds(1));
        run = client.act(&run, walk("n")).await.expect(200).json();
    }
    for batch in way_to_door(&run["view"]).as_bytes().chunks(50) {
        app.clock.advance(Duration::seconds(5));
        run = client.act(&run, walk(str::from_utf8(batch).unwrap())).await.expect(200).json();
    }
    run
}

#[tokio::test]
async fn the_world_has_the_hosts_size_and_is_sent_once() {
    let app = TestApp::with(&[("EMBERWAKE_VILLAGE_SIZE", "9x8")]).await;
    let guest = app.guest().await;
    let run = arrive(&guest, "Pip").await;
    let world = &run["events"][0]["world"];
    assert_eq!((&world["columns"], &world["rows"]), (&json!(9), &json!(8)));
    assert_eq!(world["maps"].as_array().unwrap().len(), 72);

    let reply = guest.act(&run, walk("nn")).await.expect(200).says("Please take this");
    assert!(reply.text.len() < 3500, "{}", reply.text);
    assert_eq!(app.count("runs where length(state::text) < 600").await, 1);
    assert_eq!(guest.read(&run).await["view"]["map"], run["view"]["map"]);
}

#[tokio::test]
async fn a_batch_that_meets_a_wall_is_refused_whole() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = arrive(&guest, "Pip").await;
    guest.act(&run, walk("nen")).await.expect(422).says("Step 3 goes north into a wall");
    guest.act(&run, walk(&"ew".repeat(26))).await.expect(422).says("1 to 50 steps, not 52");
    guest.act(&run, walk("up")).await.expect(422).says("n, e, s and w");
    assert_eq!(guest.read(&run).await, run.as_read());
}

#[tokio::test]
async fn steps_faster_than_a_walk_are_refused_until_their_time_has_passed() {
    let app = TestApp::new().await;
    app.clock.advance(Duration::ZERO);
    let guest = app.guest().await;
    let five_seconds = walk(&"ew".repeat(25));
    let run = arrive(&guest, "Pip").await;
    let run = guest.act(&run, five_seconds.clone()).await.expect(200).json();

    let refusal = guest.act(&run, five_seconds.clone()).await.expect(429).says("faster than");
    assert_eq!(guest.read(&run).await["view"]["moves"], 50);
    app.clock.advance(Duration::seconds(refusal.header("retry-after").parse().unwrap()));
    let run = guest.act(&run, five_seconds.clone()).await.expect(200).json();

    // A long rest buys one batch, and no more.
    app.clock.advance(Duration::hours(1));
    let run = guest.act(&run, five_seconds.clone()).await.expect(200).json();
    guest.act(&run, five_seconds).await.expect(429);
}

#[tokio::test]
async fn a_round_ranks_while_the_run_goes_on_and_a_new_village_ends_it() {
    let app = TestApp::with(&ONE_MAP).await;
    let ada = app.member("Ada").await;
    let board =
        async || ada.get("/api/v1/leaderboard?game=village").await.json()["entries"].clone();
    let mut run = arrive(&ada, "<i>Zoë\" 🔥").await;
    for _ in 0..19 {
        run = deliver(&app, &ada, run).await;
    }
    assert_eq!((&run["score"], board().await), (&Value::Null, json!([])));
    run = deliver(&app, &ada, run).await;
    assert_eq!((&run["score"], &run["status"]), (&json!(10_000), &json!("live")));
    assert_eq!(board().await[0]["score"], 10_000);

    let shows_the_name =
        async |path: &str| drop(ada.get(path).await.says("&#60;i&#62;Zoë&#34; 🔥").lacks("<i>"));
    for path in ["/play/village", "/leaderboard?game=village", &run.page_path()] {
        shows_the_name(path).await;
    }
    run = deliver(&app, &ada, run).await;
    run = ada.act(&run, json!({"type": "new_village"})).await.expect(200).json();
    assert_eq!((&run["score"], &run["status"]), (&json!(10_000), &json!("ended")));
    ada.get(&run.page_path()).await.says("ran 21 errands").says("20 walked by the shortest way");
    for path in [run.page_path(), format!("{}/replay?chapter=22", run.page_path())] {
        shows_the_name(&path).await;
    }
    arrive(&ada, "Pip").await;
}

#[tokio::test]
async fn an_abandoned_run_has_a_page_and_a_replay() {
    let app = TestApp::with(&ONE_MAP).await;
    let guest = app.guest().await;
    let run = deliver(&app, &guest, arrive(&guest, "Pip").await).await;
    guest.post_json(&format!("{}/abandon", run.api_path()), json!({})).await.expect(200);
    guest.get(&run.page_path()).await.expect(200).says("has no score").says("1 delivered");
    let replay = guest.get(&format!("{}/replay?chapter=2", run.page_path())).await;
    replay.expect(200).says("Thank you for the");
}
