//! Confirming an address.

use crate::support::{Mailbox, TestApp};

#[tokio::test]
async fn the_link_survives_a_scanner_works_once_and_leaves_logins_alone() {
    let mailbox = Mailbox::new().await;
    let app = TestApp::with(&mailbox.settings()).await;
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
