//! A forgotten password.

use time::Duration;

use super::{Mailed, NEW_PASSWORD, ask_for_reset, change_password, claim, log_in_with};
use crate::support::PASSWORD;

#[tokio::test]
async fn the_link_survives_a_scanner_and_a_weak_password_works_once_and_ends_every_login() {
    let game = Mailed::new().await;
    let (ada, browser) = (game.confirmed("Ada").await, game.app.visitor());
    browser.get("/login").await.says(r#"href="/forgot""#);
    let (link, spare) = (game.reset_link(" ADA@example.com ").await, game.reset_link("ada").await);
    assert!(ada.is_signed_in().await);

    browser.send(browser.request(reqwest::Method::HEAD, &link)).await.expect(200);
    browser.get(&link).await.expect(200).says("Ada");
    browser.post_form(&link, &[("password", "password1")]).await.expect(422).says("too easy");
    browser.post_form(&link, &[("password", NEW_PASSWORD)]).await.expect(303);
    assert!(!ada.is_signed_in().await && !browser.is_signed_in().await);
    log_in_with(&game.app, "Ada", PASSWORD).await.expect(422);
    log_in_with(&game.app, "Ada", NEW_PASSWORD).await.expect(303);
    for used in [link, spare] {
        game.follow(&used).await.expect(410);
    }
    assert_eq!(game.mailbox.only(&game.app).await.subject, "Your Emberwake password has changed");
}

#[tokio::test]
async fn a_link_lasts_an_hour_and_dies_with_the_password() {
    let game = Mailed::new().await;
    let ada = game.confirmed("Ada").await;
    let stale = game.reset_link("Ada").await;
    game.app.clock.advance(Duration::minutes(59));
    ada.get(&stale).await.expect(200);
    game.app.clock.advance(Duration::MINUTE);
    game.follow(&stale).await.expect(410).says("Ask for another");

    let voided = game.reset_link("Ada").await;
    change_password(&ada, PASSWORD, NEW_PASSWORD).await.expect(303);
    game.follow(&voided).await.expect(410);
}

#[tokio::test]
async fn a_reset_lets_in_an_owner_whom_guesses_have_locked_out() {
    let game = Mailed::new().await;
    game.confirmed("Ada").await;
    let logins = ["Ada", "ada@example.com"];
    for login in logins {
        for _ in 0..10 {
            log_in_with(&game.app, login, "guess").await.expect(422);
        }
        log_in_with(&game.app, login, PASSWORD).await.expect(429);
    }
    game.follow(&game.reset_link("Ada").await).await.expect(303);
    for login in logins {
        log_in_with(&game.app, login, NEW_PASSWORD).await.expect(303);
    }
}

#[tokio::test]
async fn a_held_address_gets_links_only_for_its_holder() {
    let game = Mailed::new().await;
    game.confirmed("Ada").await;
    claim(&game.app.visitor(), "Eve", "ada@example.com").await;
    game.link().await;
    game.app
        .visitor()
        .get(&game.reset_link("ada@example.com").await)
        .await
        .says("Ada")
        .lacks("Eve");
    ask_for_reset(&game.app, "Eve").await.expect(303);
    assert_eq!(game.mail_count().await, 0);
}

#[tokio::test]
async fn a_reset_confirms_the_address_unless_another_account_has_meanwhile() {
    let game = Mailed::new().await;
    for name in ["Ada", "Eve"] {
        claim(&game.app.visitor(), name, "ada@example.com").await;
        game.link().await;
    }
    for link in [game.reset_link("Ada").await, game.reset_link("Eve").await] {
        game.follow(&link).await.expect(303);
    }
    assert_eq!(game.app.count("players where email_confirmed = (name = 'Ada')").await, 2);
}

#[tokio::test]
async fn the_banned_get_no_link_and_nonsense_is_named() {
    let game = Mailed::new().await;
    game.confirmed("Ada").await;
    game.app.sql("update players set banned = true").await;
    ask_for_reset(&game.app, "Ada").await.expect(303);
    assert_eq!(game.mail_count().await, 0);
    for nonsense in ["", "ada@", &"x".repeat(5000)] {
        ask_for_reset(&game.app, nonsense).await.expect(422).says("neither a name nor");
    }
}
