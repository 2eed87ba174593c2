//! Guests, and what becomes of their runs.

use serde_json::json;
use time::Duration;

use crate::support::{RunJson, TestApp};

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
