//! Signing up, and logging in and out.

use std::sync::Arc;

use serde_json::json;
use time::Duration;
use tokio::sync::RwLock;
use tokio::task::JoinSet;

use super::{NEW_PASSWORD, claim, log_in_with};
use crate::support::{PASSWORD, TestApp};

#[tokio::test]
async fn a_bad_sign_up_names_every_fault_and_keeps_what_was_typed() {
    let app = TestApp::new().await;
    app.member("Alice").await;
    let fields = [("username", "<b>"), ("email", "nobody"), ("password", "password1")];
    let form = app.visitor().post_form("/signup", &fields).await.expect(422);
    form.says("only letters")
        .says("not a mail address")
        .says("too easy to guess")
        .says(r#"value="nobody""#)
        .lacks("<b>\"");
    app.visitor().sign_up("ALICE").await.expect(422).says("is taken");
    app.visitor().sign_up("A1ice").await.expect(422).says("looks too much like");
    assert_eq!(app.count("players").await, 1);
}

#[tokio::test]
async fn one_logs_in_by_name_or_address_however_typed_and_out_for_good() {
    let app = TestApp::new().await;
    app.member("Ada").await;
    for login in [" ada ", "ADA@Example.com "] {
        let browser = app.visitor();
        browser.log_in(login).await.expect(303);
        browser.get("/profile").await.expect(200).says("Ada");
        let stolen = browser.copy_to(&app.url);
        browser.post_form("/logout", &[]).await.expect(303);
        assert!(!stolen.is_signed_in().await);
    }
}

#[tokio::test]
async fn next_cannot_leave_the_site() {
    let app = TestApp::with(&[("EMBERWAKE_RATE_LIMIT", "off")]).await;
    app.member("Ada").await;
    let lands = async |next| {
        let fields = [("login", "Ada"), ("password", PASSWORD), ("next", next)];
        app.visitor().post_form("/login", &fields).await.expect(303).header("location").to_owned()
    };
    assert_eq!(lands("/codex?kind=hero").await, "/codex?kind=hero");
    for away in [
        "//x.example",
        "///x.example",
        "/\\x.example",
        "/\t/x.example",
        "https://x.example",
        "x",
        "/\r\nx: y",
    ] {
        assert_eq!(lands(away).await, "/profile", "{away:?}");
    }
    assert_eq!(
        app.visitor().get("/profile").await.expect(303).header("location"),
        "/login?next=%2Fprofile"
    );
}

#[tokio::test]
async fn guessing_is_throttled_across_servers_and_then_forgiven() {
    let app = TestApp::new().await;
    app.member("Ada").await;
    let elsewhere = app.visitor().copy_to(&app.second_server(&[]).await);
    for guesser in [app.visitor(), elsewhere].iter().cycle().take(10) {
        guesser.post_form("/login", &[("login", "Ada"), ("password", "guess")]).await.expect(422);
    }
    let refusal = app.visitor().log_in("ada").await.expect(429).says("Try again in");
    assert!((1..=600).contains(&refusal.header("retry-after").parse::<u32>().unwrap()));
    app.clock.advance(Duration::minutes(11));
    app.visitor().log_in("Ada").await.expect(303);
}

#[tokio::test]
async fn a_claimant_logging_in_does_not_wipe_out_guesses_at_the_holder() {
    let app = TestApp::new().await;
    app.admin("Ada").await;
    claim(&app.visitor(), "Eve", "ada@example.com").await;
    for _ in 0..9 {
        log_in_with(&app, "ada@example.com", "guess").await.expect(422);
    }
    log_in_with(&app, "ada@example.com", NEW_PASSWORD).await.expect(303);
    log_in_with(&app, "ada@example.com", "guess").await.expect(422);
    log_in_with(&app, "ada@example.com", "guess").await.expect(429);
}

#[tokio::test]
async fn a_burst_of_logins_is_bounded_and_battles_go_on() {
    const MOST_THREADS: usize = 4;
    const MOST_PLACES: usize = 256;
    let app = TestApp::with(&[("EMBERWAKE_RATE_LIMIT", "off")]).await;
    let ada = app.member("Ada").await;
    let run = ada.start_run().await;

    // While every hashing thread waits at this gate, a login can end only by being turned away.
    let gate = Arc::new(RwLock::new(()));
    let shut = gate.write().await;
    for _ in 0..MOST_THREADS {
        let (site, gate) = (app.app.site.clone(), Arc::clone(&gate));
        tokio::spawn(async move { site.hashing.run(move || drop(gate.blocking_read())).await });
    }

    let mut logins = JoinSet::new();
    for _ in 0..MOST_PLACES {
        let browser = app.visitor();
        logins.spawn(async move { browser.log_in("Ada").await });
    }
    let refusal = logins.join_next().await.unwrap().unwrap().expect(429).says("Many people");
    assert_eq!(refusal.header("retry-after"), "5");
    ada.act(&run, json!({"type": "attack"})).await.expect(200);
    assert_eq!(app.count("sessions").await, 1);

    drop(shut);
    let statuses: Vec<_> = logins.join_all().await.iter().map(|reply| reply.status).collect();
    assert!(statuses.contains(&303) && statuses.iter().all(|status| [303, 429].contains(status)));
}
