//! Exporting a run, and `emberwake verify`.

use serde_json::{Value, json};

use crate::support::{Outcome, Program, RunJson, TestApp};

fn verify(file: impl AsRef<[u8]>) -> Outcome {
    let program = Program::new();
    std::fs::write(program.path("run.json"), file).unwrap();
    let outcome = program.run(&["verify", "run.json"], "");
    assert!(!program.data_dir().exists(), "verifying needs no database");
    outcome
}

/// Pins the file's shape and the rules: a change that breaks it would break players' exports.
const KEPT: &str = include_str!("fixtures/exported-run.json");

#[tokio::test]
async fn any_run_verifies_also_after_a_codex_edit_and_an_upgrade_midway() {
    let app = TestApp::with_paywall().await;
    let ada = app.member("Ada").await;
    let run = ada
        .play_well_until(ada.start_run().await, |run| {
            run["view"]["at_free_limit"] == true && run["status"] == "live"
        })
        .await;
    ada.get(&format!("{}/export", run.api_path())).await.expect(409);
    app.sql("update players set premium = true").await;
    let weakened = r#"regexp_replace(entries::text, '"attack":\d+', '"attack":9', 'g')::json"#;
    app.sql(&format!("insert into codex_revisions (id, entries, created_at) select 2, {weakened}, now() from codex_revisions")).await;

    let mut runs = vec![run];
    for number in 0..6 {
        let mut run = ada.read(&runs[number]).await;
        while run["status"] == "live" {
            let actions = run["actions"].as_array().unwrap();
            let pick = (run["version"].as_u64().unwrap() as usize * (number + 1)) % actions.len();
            run = ada.act(&run, actions[pick]["action"].clone()).await.expect(200).json();
        }
        let file = ada.get(&format!("{}/export", run.api_path())).await.expect(200);
        assert_eq!(file.text.contains(r#"{"access":"premium"}"#), number == 0);
        assert_eq!(
            verify(file.text).out,
            format!("Verified: the run earns a score of {}.\n", run["score"])
        );
        runs.push(ada.start_run().await);
    }
}

#[test]
fn a_kept_export_verifies_however_it_was_saved() {
    let file: Value = serde_json::from_str(KEPT).unwrap();
    let pretty = serde_json::to_string_pretty(&file).unwrap().replace('\n', "\r\n");
    let marked = format!("\u{feff}{pretty}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [KEPT.as_bytes(), marked.as_bytes(), &utf16] {
        assert_eq!(
            verify(saved).out,
            format!("Verified: the run earns a score of {}.\n", file["score"])
        );
    }
}

#[test]
fn a_changed_score_roll_seed_or_choice_is_found_and_placed() {
    let file: Value = serde_json::from_str(KEPT).unwrap();
    let steps = file["steps"].as_array().unwrap();
    let hit = |step: &Value| step["events"][0]["type"] == "hit";
    let first_hit = steps.iter().position(hit).unwrap();
    let slug = &steps[0]["events"][0]["hero"]["slug"];
    let hero = file["codex"].as_array().unwrap().iter().position(|entry| entry["slug"] == *slug);
    let place = format!("step {} differs at events[0].amount: the file has 999", first_hit + 1);
    for (pointer, forged, complaint) in [
        ("/score", json!(99_999), "the file says 99999"),
        (&format!("/steps/{first_hit}/events/0/amount"), json!(999), &place),
        (&format!("/steps/{first_hit}/events"), json!([]), "differs at events[0]"),
        ("/seed", json!("00".repeat(32)), "step 1 differs"),
        ("/seed", json!("00"), "damaged at seed"),
        ("/steps/1/input", json!({"action": {"type": "take"}}), "step 2 is not allowed"),
        ("/steps", json!(steps[..3]), "has not ended"),
        ("/steps", json!([]), "no steps"),
        (&format!("/codex/{}/hp", hero.unwrap()), json!(900), "step 1 differs"),
        ("/codex/0/hp", json!(u64::MAX), "Codex"),
        ("/codex", json!([]), "Codex"),
        ("/game", json!("chess"), "not a game"),
        ("/emberwake_run", json!(2), "newer"),
    ] {
        let mut copy = file.clone();
        *copy.pointer_mut(pointer).unwrap() = forged;
        verify(copy.to_string()).complains(&[complaint]);
    }
    verify(&KEPT.as_bytes()[..500]).complains(&["not JSON"]);
    verify("[]").complains(&["not an exported run"]);
    Program::new().run(&["verify", "missing.json"], "").complains(&["cannot read missing.json"]);
}
