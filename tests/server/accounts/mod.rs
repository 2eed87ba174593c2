//! Guests, signing up, logging in and out, and cross-site protection.

mod confirming;

use reqwest::Method;
use serde_json::json;
use time::Duration;

use crate::support::{PASSWORD, RunJson, TestApp};

#[tokio::test]
async fn signing_up_keeps_the_guests_run_under_a_new_cookie() {
    let app = TestApp::new().await;
    let guest = app.guest().await;
    let (run, old_cookie) = (guest.start_run().await, guest.copy_to(&app.url));
    let reply = guest.sign_up("Ada").await.expect(303);
    assert!(
        ["HttpOnly", "SameSite=Lax"].iter().all(|flag| reply.header("set-cookie").contains(flag))
    );
    guest.act(&run, json!({"type": "attack"})).await.expect(200);
    assert!(!old_cookie.is_signed_in().await);
    assert_eq!(app.count("players where password_hash like '$argon2id$%'").await, 1);
}

#[tokio::test]
async fn on_https_the_cookie_is_secure() {
    let app = TestApp::with(&[("EMBERWAKE_PUBLIC_URL", "https://game.example")]).await;
    let reply = app.visitor().post_json("/api/v1/guest", json!({})).await;
    assert!(
        reply.header("set-cookie").starts_with("__Host-")
            && reply.header("set-cookie").contains("Secure")
    );
}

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
async fn no_form_reveals_whether_an_address_has_an_account() {
    let app = TestApp::new().await;
    app.member("Ada").await;
    app.sql("update players set email_confirmed = true").await;
    let refusal = async |login| {
        let reply =
            app.visitor().post_form("/login", &[("login", login), ("password", "wrong")]).await;
        reply.expect(422).text.replace(login, "")
    };
    assert_eq!(refusal("ada@example.com").await, refusal("eve@example.com").await);

    let (other, password) = (app.visitor(), "another long odd phrase");
    other
        .post_form(
            "/signup",
            &[("username", "Eve"), ("email", "ada@example.com"), ("password", password)],
        )
        .await
        .expect(303);
    for (password, name) in [(password, "Eve"), (PASSWORD, "Ada")] {
        other
            .post_form("/login", &[("login", "ada@example.com"), ("password", password)])
            .await
            .expect(303);
        other.get("/profile").await.says(name);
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
async fn logging_in_brings_a_guests_hero_along() {
    let app = TestApp::new().await;
    app.member("Ada").await;
    let guest = app.guest().await;
    let run = guest.start_run().await;
    assert_eq!(guest.log_in("Ada").await.header("location"), "/profile");
    guest.act(&run, json!({"type": "attack"})).await.expect(200);
    assert_eq!(app.count("players").await, 1);
}

#[tokio::test]
async fn with_two_living_heroes_neither_is_lost_until_the_player_chooses() {
    for keeps_the_guests in [true, false] {
        let app = TestApp::new().await;
        let (ada, guest) = (app.member("Ada").await, app.guest().await);
        let mut runs = [ada.start_run().await, guest.start_run().await];
        assert_eq!(guest.log_in("Ada").await.header("location"), "/login/heroes");
        app.clock.advance(Duration::days(2));
        app.app.tidy().await.unwrap();
        ada.get("/profile").await.says("is waiting");
        ada.get("/login/heroes").await.says(runs[0].id()).says(runs[1].id());
        assert_eq!(app.count("runs where status = 'live'").await, 2);

        if keeps_the_guests {
            runs.reverse();
        }
        guest.post_form("/login/heroes", &[("keep", runs[0].id())]).await.expect(303);
        ada.act(&runs[0], json!({"type": "attack"})).await.expect(200);
        ada.get("/profile").await.says(runs[1].id()).says("Abandoned").lacks("is waiting");
        assert_eq!(app.count("players").await, 1);
    }
}

#[tokio::test]
async fn guests_who_keep_coming_stay_and_stale_ones_are_cleared() {
    let app = TestApp::new().await;
    let (regular, stale, ada) = (app.guest().await, app.guest().await, app.member("Ada").await);
    stale.start_run().await;
    for _ in 0..2 {
        app.clock.advance(Duration::days(20));
        assert!(regular.is_signed_in().await);
    }
    app.app.tidy().await.unwrap();
    assert!(!stale.is_signed_in().await && !ada.is_signed_in().await);
    assert_eq!((app.count("players").await, app.count("runs").await), (2, 0));
}

#[tokio::test]
async fn cross_site_writes_are_refused() {
    let app = TestApp::new().await;
    let cases: [(&[(&str, &str)], u16); 7] = [
        (&[], 201),
        (&[("sec-fetch-site", "same-origin")], 201),
        (&[("origin", &app.url)], 201),
        (&[("sec-fetch-site", "cross-site"), ("origin", &app.url)], 403),
        (&[("sec-fetch-site", "same-site")], 403),
        (&[("origin", "https://elsewhere.example")], 403),
        (&[("origin", "null")], 403),
    ];
    for (headers, status) in cases {
        let client = app.visitor();
        let request = client.request(Method::POST, "/api/v1/guest");
        client
            .send(
                headers
                    .iter()
                    .fold(request, |request, (name, value)| request.header(*name, *value)),
            )
            .await
            .expect(status);
    }
}
