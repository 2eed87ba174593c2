//! Profiles, achievements and discoveries.

use serde_json::json;

use crate::support::{PASSWORD, TestApp};

#[tokio::test]
async fn an_achievement_is_announced_once_and_follows_a_guest_into_their_account() {
    let app = TestApp::new().await;
    app.member("Ada").await;
    let guest = app.guest().await;
    let mut run = guest.start_run().await;
    for (wins, is_new) in [(1, true), (2, false)] {
        run = guest.play_well_until(run, |run| run["view"]["wins"] == wins).await;
        let announced = run["achievements"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|one| one["slug"] == "first-blood");
        assert_eq!(announced, is_new);
    }
    app.visitor().get("/players/Ada").await.lacks("Earned:");
    guest.log_in("Ada").await.expect(303);
    let page = app.visitor().get("/players/Ada").await.says("Earned:");
    assert!(page.text.matches("Earned:").count() + page.text.matches("Not yet:").count() >= 20);
}

#[tokio::test]
async fn a_player_sees_just_the_entries_that_they_have_met() {
    let app = TestApp::new().await;
    let (guest, other) = (app.guest().await, app.guest().await);
    let view = &guest.start_run().await["view"];
    let page = guest.get("/profile/codex").await.says("1 of 12").says("1 of 100");
    for met in [&view["hero"], &view["enemy"], &view["hero"]["weapon"]] {
        assert!(page.text.contains(&format!("href=\"/codex/{}\"", met["slug"].as_str().unwrap())));
    }
    other.get("/profile/codex").await.lacks("href=\"/codex/");
}

#[tokio::test]
async fn a_public_profile_has_the_history_and_nothing_private() {
    let app = TestApp::new().await;
    let zoe = app.visitor();
    zoe.post_form(
        "/signup",
        &[("username", "Zoë O'Neil"), ("email", "zoe@example.com"), ("password", PASSWORD)],
    )
    .await
    .expect(303);
    for _ in 0..2 {
        zoe.die().await;
    }
    let live = zoe.post_json("/api/v1/runs", json!({})).await.json();
    let path = "/players/Zo%C3%AB%20O%27Neil";
    zoe.get("/leaderboard").await.says(path);
    let page = app.visitor().get(path).await.expect(200).says("Latest scores").says("<dd>3</dd>");
    page.lacks("zoe@example.com").lacks(live["id"].as_str().unwrap());
    app.sql("update players set banned = true").await;
    app.visitor().get(path).await.expect(404);
}
