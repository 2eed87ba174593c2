//! Every reply of the JSON API fits its OpenAPI description, with no field left undescribed.

mod contract;
mod games;
mod realm;
mod routes;

use serde_json::json;

use self::contract::{Contract, named};
use crate::support::{Program, TestApp};

#[tokio::test]
async fn a_stray_missing_or_mistyped_field_does_not_fit() {
    let app = TestApp::new().await;
    let api = Contract::of(&app).await;
    let run = app.guest().await.start_run().await;
    assert_eq!(api.fault(&named("Run"), &run), None);
    for place in ["", "/view", "/view/hero/stats", "/actions/0", "/actions/0/action", "/events/0"] {
        let mut spoilt = run.clone();
        spoilt.pointer_mut(place).unwrap()["stray"] = json!(1);
        assert!(api.fault(&named("Run"), &spoilt).is_some(), "{place}");
    }
    for (field, value) in
        [("/game", json!("duel")), ("/view/wins", json!("0")), ("/events/0/hero", json!({}))]
    {
        let mut spoilt = run.clone();
        *spoilt.pointer_mut(field).unwrap() = value;
        assert!(api.fault(&named("Run"), &spoilt).is_some(), "{field}");
    }
}

#[tokio::test]
async fn the_command_prints_what_is_served_and_every_reference_resolves() {
    let served = TestApp::new().await.visitor().get("/api/v1/openapi.json").await.expect(200);
    let document = served.json();
    let printed = Program::new().run(&["openapi"], "").out;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), document);
    for reference in served.text.split("\"#/").skip(1) {
        let pointer = format!("/{}", reference.split('"').next().unwrap());
        assert!(document.pointer(&pointer).is_some(), "{pointer} is missing");
    }
}
