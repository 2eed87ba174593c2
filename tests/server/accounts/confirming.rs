//! Confirming an address, and changing it.

use time::Duration;

use super::{Mailed, NEW_PASSWORD, change_address, change_password, claim};
use crate::support::{PASSWORD, TestApp};

#[tokio::test]
async fn the_link_survives_a_scanner_works_once_and_leaves_logins_alone() {
    let Mailed { app, mailbox } = Mailed::new().await;
    let (ada, phone) = (app.member("Ada").await, app.visitor());
    let mail = mailbox.only(&app).await;
    assert_eq!(
        (&*mail.to, &*mail.subject),
        ("ada@example.com", "Confirm your address for Emberwake")
    );
    app.visitor().get(&mail.path()).await.expect(200).says("Confirm my address");
    assert_eq!(app.count("players where email_confirmed").await, 0);

    phone.post_form(&mail.path(), &[]).await.expect(303);
    assert_eq!(app.count("players where email_confirmed").await, 1);
    assert!(ada.is_signed_in().await && !phone.is_signed_in().await);
    phone.post_form(&mail.path(), &[]).await.expect(410).says("expired or been used");
}

#[tokio::test]
async fn a_link_lasts_a_day_and_can_be_sent_again_a_few_times() {
    let game = Mailed::new().await;
    let ada = game.app.member("Ada").await;
    let stale = game.link().await;
    game.app.clock.advance(Duration::hours(23));
    ada.get(&stale).await.expect(200);
    game.app.clock.advance(Duration::HOUR);
    game.follow(&stale).await.expect(410);
    game.app.app.tidy().await.unwrap();
    assert_eq!(game.app.count("account_links").await, 0);

    ada.get("/account").await.says("Not confirmed yet").says("Send me a link");
    let mut links = Vec::new();
    for _ in 0..5 {
        ada.post_form("/account/address/resend", &[]).await.expect(303);
        links.push(game.link().await);
    }
    ada.post_form("/account/address/resend", &[]).await.expect(429);
    game.follow(&links[0]).await.expect(303);
    game.follow(&links[4]).await.expect(410);
    ada.get("/account").await.says("Confirmed").lacks("Send me a link");
    ada.post_form("/account/address/resend", &[]).await.expect(409);
}

#[tokio::test]
async fn a_link_serves_only_its_own_purpose() {
    let game = Mailed::new().await;
    game.app.member("Ada").await;
    let link = game.link().await;
    for wrong in [link.replace("confirm", "reset"), format!("{link}0"), "/confirm/%C3%A9".into()] {
        game.follow(&wrong).await.expect(410);
    }
    game.follow(&link).await.expect(303);
}

#[tokio::test]
async fn the_first_to_confirm_holds_the_address() {
    let game = Mailed::new().await;
    claim(&game.app.visitor(), "Eve", "ada@example.com").await;
    let eves_link = game.link().await;
    game.confirmed("Ada").await;
    game.follow(&eves_link).await.expect(409).says("Another account has confirmed");
    assert_eq!(game.app.count("players where email_confirmed and name = 'Eve'").await, 0);
}

#[tokio::test]
async fn strangers_cannot_flood_a_mailbox_by_signing_up() {
    let game = Mailed::new().await;
    for mail in 'a'..='m' {
        claim(&game.app.visitor(), &format!("Eve {mail}{}", mail as u8), "ada@example.com").await;
    }
    assert_eq!(game.mail_count().await, 10);
}

#[tokio::test]
async fn a_new_address_takes_effect_when_confirmed_and_the_old_one_is_told() {
    let game = Mailed::new().await;
    let ada = game.confirmed("Ada").await;
    let reset = game.reset_link("Ada").await;
    let guess = [("email", "new@example.com"), ("current", "guess")];
    ada.post_form("/account/address", &guess)
        .await
        .expect(422)
        .says("not your password")
        .says(r#"value="new@example.com""#);
    change_address(&ada, "nobody").await.expect(422).says("not a mail address");
    change_address(&ada, "ADA@example.com").await.expect(422).says("already your address");

    change_address(&ada, " New@Example.com ").await.expect(303);
    let mail = game.mailbox.only(&game.app).await;
    assert_eq!(mail.to, "new@example.com");
    game.app.visitor().log_in("new@example.com").await.expect(422);
    game.app.visitor().log_in("ada@example.com").await.expect(303);

    game.follow(&mail.path()).await.expect(303);
    game.app.visitor().log_in("new@example.com").await.expect(303);
    game.app.visitor().log_in("ada@example.com").await.expect(422);
    let notice = game.mailbox.only(&game.app).await;
    assert!(notice.to == "ada@example.com" && notice.text.contains("new@example.com"));
    game.follow(&reset).await.expect(410);
    ada.get("/account").await.says("new@example.com · Confirmed").lacks("Send me a link");
}

#[tokio::test]
async fn a_change_of_address_is_dropped_by_another_by_cancelling_and_by_a_new_password() {
    let game = Mailed::new().await;
    let ada = game.confirmed("Ada").await;
    let ask = async |address| {
        change_address(&ada, address).await.expect(303);
        game.link().await
    };
    let (first, second) = (ask("one@example.com").await, ask("two@example.com").await);
    game.follow(&first).await.expect(410);
    ada.post_form("/account/address/cancel", &[]).await.expect(303);
    game.follow(&second).await.expect(410);
    let third = ask("three@example.com").await;
    change_password(&ada, PASSWORD, NEW_PASSWORD).await.expect(303);
    game.follow(&third).await.expect(410);
    ada.get("/account").await.says("ada@example.com").lacks("three@");
}

#[tokio::test]
async fn mending_a_mistyped_address_tells_its_stranger_nothing_and_voids_their_link() {
    let game = Mailed::new().await;
    let ada = game.app.member("Ada").await;
    let strangers = game.link().await;
    change_address(&ada, "right@example.com").await.expect(303);
    game.follow(&game.link().await).await.expect(303);
    assert_eq!(game.mail_count().await, 0);
    game.follow(&strangers).await.expect(410);
}

#[tokio::test]
async fn without_smtp_nothing_needs_confirming_and_mails_become_files() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    assert_eq!(app.count("jobs").await, 0);
    ada.get("/account").await.expect(200).lacks("onfirm");
    ada.post_form("/account/address/resend", &[]).await.expect(409);

    change_address(&ada, "new@example.com").await.expect(303);
    app.visitor().log_in("new@example.com").await.expect(303);
    app.visitor().get("/forgot").await.says("sends no mail");
    app.app.run_due_jobs().await.unwrap();
    let folder = std::fs::read_dir(app.app.site.settings.data_dir.join("mail")).unwrap();
    let [file] = folder.map(|file| file.unwrap().path()).collect::<Vec<_>>().try_into().unwrap();
    assert_eq!(file.extension().unwrap(), "eml");
    assert!(std::fs::read_to_string(file).unwrap().contains("To: ada@example.com"));
}
