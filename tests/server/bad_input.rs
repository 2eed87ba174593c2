//! Bad input gets a 4xx that names the cause.

use reqwest::Method;
use serde_json::json;

use crate::support::{Reply, RunJson, TestApp};

#[track_caller]
fn is_problem(reply: Reply, status: u16, cause: &str) {
    let reply = reply.expect(status);
    assert_eq!(reply.header("content-type"), "application/problem+json");
    assert!(reply.json()["detail"].as_str().unwrap().contains(cause), "{}", reply.text);
}

#[tokio::test]
async fn bad_bodies() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.start_run().await;
    let actions = format!("{}/actions", run.api_path());
    let (deep, huge) = ("[".repeat(5000), " ".repeat(70_000));
    for (body, status, cause) in [
        (&b"{\"version\": 1,"[..], 400, "not valid JSON"),
        (b"", 400, "not valid JSON"),
        (b"\xff\xfe", 400, "not valid JSON"),
        (deep.as_bytes(), 400, "recursion limit"),
        (huge.as_bytes(), 413, "64 KB"),
        (br#"{"version": 1, "action": {"type": "\u0000"}}"#, 400, "NUL"),
        (br#"{"version": "one", "action": {}}"#, 422, "version"),
        (br#"{"version": 1e99, "action": {}}"#, 422, "version"),
        (br#"{"version": 1}"#, 422, "action"),
        (br#"{"version": -9000000000, "action": {}}"#, 409, "moved on"),
    ] {
        is_problem(
            guest.send(guest.request(Method::POST, &actions).body(body.to_vec())).await,
            status,
            cause,
        );
    }
    assert_eq!(guest.read(&run).await, run);

    let newcomer = app.guest().await;
    for (body, cause) in [
        (json!({"game": "chess"}), "gauntlet"),
        (json!({"variant": "easy"}), "standard"),
        (json!({"name": "x".repeat(25)}), "24 characters"),
        (json!({"hero": 7}), "hero"),
    ] {
        is_problem(newcomer.post_json("/api/v1/runs", body).await, 422, cause);
    }
}

#[tokio::test]
async fn bad_addresses() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.start_run().await.api_path();
    for (path, status, cause) in [
        ("/api/v1/runs/7", 404, "nothing at this address"),
        ("/api/v1/runs/00000000-0000-0000-0000-000000000000", 404, "no such run"),
        ("/api/v1/runs/%00", 400, "NUL"),
        ("/api/v1/nowhere", 404, "nothing at this address"),
        ("/api/v1/guest", 405, "GET"),
        (&format!("{run}?after=-1"), 400, "after"),
        (&format!("{run}?after=99999999999999999999"), 400, "after"),
        ("/api/v1/codex?page=0", 400, "page must be"),
        ("/api/v1/codex?page=99999999999", 400, "page must be"),
        ("/api/v1/codex?tier=6", 400, "tier must be"),
        ("/api/v1/codex?kind=dragon", 400, "kind must be"),
        ("/api/v1/codex?sort=name;drop", 400, "sort must be"),
        ("/api/v1/codex?premium=maybe", 400, "premium must be"),
        ("/api/v1/codex?q=a%00b", 400, "NUL"),
        ("/api/v1/leaderboard?game=chess", 422, "game must be"),
    ] {
        is_problem(guest.get(path).await, status, cause);
    }
    assert_eq!(
        guest.get(&format!("{run}?after=4294967295")).await.expect(200).json()["events"],
        json!([])
    );
}

#[tokio::test]
async fn pages_explain_in_the_sites_look() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let run = guest.start_run().await.page_path();
    for (reply, status, cause) in [
        (guest.get("/nowhere").await, 404, "nothing at this address"),
        (guest.get("/codex/%ff").await, 404, "nothing at this address"),
        (guest.get("/codex/no-such-thing").await, 404, "no such entry"),
        (guest.get("/art/plain/red-blue/rat.svg").await, 404, "no such picture"),
        (guest.get("/static/0/..%2f..%2fCargo.toml").await, 404, "no such file"),
        (guest.get("/profile?page=-1").await, 400, "page"),
        (guest.post_form("/login", &[("login", "a\0b"), ("password", "x")]).await, 400, "NUL"),
        (guest.post_form("/signup", &[("username", &"x".repeat(70_000))]).await, 413, "64 KB"),
        (guest.post_form(&run, &[("version", "1"), ("action", "{")]).await, 400, "not valid JSON"),
        (guest.post_form(&run, &[("action", "{}")]).await, 400, "version"),
    ] {
        reply.expect(status).says(cause).says("Back to the game");
    }
    guest.get("/profile?page=4294967295").await.expect(200);
}
