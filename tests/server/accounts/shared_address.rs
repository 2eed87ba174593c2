//! Strangers who sign up with a player's address, which nobody has confirmed.

use super::{Mailed, ask_for_reset, claim};
use crate::support::TestApp;

/// Ada, with one stranger before her and four after.
async fn crowd(app: &TestApp) {
    claim(&app.visitor(), "Early", "ada@example.com").await;
    app.member("Ada").await;
    for name in ["Eve", "Max", "Kit", "Zed"] {
        claim(&app.visitor(), name, "ada@example.com").await;
    }
}

#[tokio::test]
async fn the_player_still_logs_in_by_address() {
    let app = TestApp::new().await;
    crowd(&app).await;
    let browser = app.visitor();
    browser.log_in("ada@example.com").await.expect(303);
    browser.get("/account").await.says("<bdi>Ada</bdi>");
}

#[tokio::test]
async fn the_player_still_gets_a_reset_link_for_their_own_account() {
    let game = Mailed::new().await;
    crowd(&game.app).await;
    game.mail_count().await;
    ask_for_reset(&game.app, "ada@example.com").await.expect(303);
    let mails = game.mailbox.collect(&game.app).await;
    assert_eq!(mails.len(), 4);
    let hers = mails.iter().find(|mail| mail.text.contains("“Ada”")).unwrap();
    game.follow(&hers.path()).await.expect(303);
    assert_eq!(game.app.count("players where email_confirmed = (name = 'Ada')").await, 6);
}
