//! Logs and metrics.

use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::Value;

use crate::stripe_double::{Action, StripeDouble};
use crate::support::{Client, PASSWORD, Program, until};

#[tokio::test]
async fn each_request_is_logged_with_its_id_and_no_secret() {
    let program = Program::new().set("EMBERWAKE_LOG_FORMAT", "JSON").set("EMBERWAKE_LOG", "debug");
    let mut server = program.serve();
    let ada = Client::new(&server.url);
    let signed_up = ada.sign_up("Ada").await.expect(303);
    ada.get("/reset/secret-token?next=secret-token").await;
    ada.get("/nowhere/secret-token").await;
    for (given, is_kept) in [("proxy-7", true), ("a \"b\"", false)] {
        let reply = ada.send(ada.request(Method::GET, "/help").header("x-request-id", given)).await;
        assert_eq!(reply.header("x-request-id") == given, is_kept);
    }
    server.stop(Signal::SIGTERM);

    let log = program.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line =
        lines.iter().find(|line| line["span"]["id"] == signed_up.header("x-request-id")).unwrap();
    assert!(
        line["route"] == "/signup" && line["method"] == "POST" && line["status"] == 303,
        "{line}"
    );
    assert!(!log.contains("WARN"), "{log}");
    let cookie = signed_up.header("set-cookie").split(['=', ';']).nth(1).unwrap();
    for secret in [PASSWORD, cookie, "secret-token", "example.com"] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[tokio::test]
async fn a_webhook_of_another_api_version_is_warned_of() {
    let stripe = StripeDouble::start().await;
    let program = Program::new().set_all(&stripe.settings());
    let mut server = program.serve();
    stripe.ledger().webhook_url = Some(format!("{}/premium/webhook", server.url));
    let ada = Client::new(&server.url);
    ada.sign_up("Ada").await.expect(303);
    let session = ada.buy().await.session();
    assert!(stripe.ledger().perform(&session, Action::Pay));
    let mut event = stripe.take_events().remove(0);
    event["api_version"] = "2024-06-20".into();
    assert_eq!(stripe.deliver(&event).await, Some(200));
    server.stop(Signal::SIGTERM);
    assert!(program.log().contains("API version mismatch"), "{}", program.log());
}

#[tokio::test]
async fn metrics_are_served_on_their_own_address_alone() {
    let program = Program::new().set("EMBERWAKE_METRICS_LISTEN", "127.0.0.1:0");
    let server = program.serve();
    let ada = Client::new(&server.url);
    ada.sign_up("Ada").await.expect(303);
    ada.read(&ada.start_run().await).await;
    ada.get("/metrics").await.expect(404);

    until("it named the address", async || program.log().contains("/metrics")).await;
    let log = program.log();
    let address = log.split_once("metrics are at ").unwrap().1.lines().next().unwrap();
    Client::new(address)
        .get("")
        .await
        .says(r#"emberwake_requests_total{status="200",method="GET",route="/api/v1/runs/{id}"} 1"#)
        .says("emberwake_request_duration_seconds_bucket")
        .says("emberwake_database_up 1")
        .says("emberwake_live_runs 1");
}
