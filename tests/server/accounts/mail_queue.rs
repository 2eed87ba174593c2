//! The job queue, the mail that it carries, and the admin's page for it.

use emberwake::internal::App;
use time::Duration;
use tokio::net::TcpListener;

use super::{Mailed, NEW_PASSWORD, ask_for_reset, change_password, claim};
use crate::support::{PASSWORD, TestApp};

async fn another_server(app: &TestApp, smtp_url: &str) -> App {
    let mut settings = app.app.site.settings.clone();
    settings.smtp_url = Some(smtp_url.into());
    App::open(settings, app.clock.clone()).await.unwrap()
}

async fn queue_mails(app: &TestApp, count: usize) {
    app.sql(&format!(
        "insert into jobs (kind, payload, run_at, created_at)
         select 'mail', jsonb_build_object('to', n || '@example.com', 'subject', 'Hail',
             'paragraphs', array['<b>Zoë</b> & co']), '2000-01-01', '2000-01-01'
         from generate_series(1, {count}) n"
    ))
    .await;
}

#[tokio::test]
async fn a_mail_has_both_parts_its_headers_and_a_link_that_is_stored_nowhere() {
    let Mailed { app, mailbox } = Mailed::new().await;
    claim(&app.visitor(), "Zoë O'Neil", "zoe@example.com").await;
    let mail = mailbox.only(&app).await;
    assert!(mail.text.contains("Zoë O'Neil") && mail.html.contains("Zoë O"));
    assert!(mail.links[0].starts_with(&app.url) && mail.html.contains(&mail.links[0]));
    assert!(mail.headers["message-id"].ends_with("@game.example>"));
    assert!(mail.headers.contains_key("date"));
    let token = mail.path().replace("/confirm/", "");
    let hashed = format!("account_links where token_hash = sha256('{token}')");
    assert_eq!((app.count(&hashed).await, app.count("jobs").await), (1, 0));

    queue_mails(&app, 1).await;
    let mail = mailbox.only(&app).await;
    assert!(mail.text.contains("<b>Zoë</b> & co") && !mail.html.contains("<b>"));
}

#[tokio::test]
async fn jobs_run_as_the_first_release_stored_them_and_an_unknown_kind_waits() {
    let game = Mailed::new().await;
    game.app.member("Ada").await;
    game.app
        .sql(r#"delete from jobs;
            insert into jobs (kind, payload, run_at, created_at)
            select kind, payload::jsonb, '2000-01-01', '2000-01-01' from (values
                ('mail', '{"to": "bea@example.com", "subject": "Hail", "paragraphs": [], "link": null}'),
                ('account-link', '{"link": 1, "to": "ada@example.com"}'),
                ('reset-request', '{"login": "ada"}'),
                ('watch_order', '{"order": "00000000-0000-0000-0000-000000000000"}'),
                ('newer', '{}')
            ) stored (kind, payload)"#)
        .await;
    assert_eq!((game.mail_count().await, game.app.count("jobs").await), (3, 1));
    assert_eq!(game.app.count("jobs where kind = 'newer' and failed_at is null").await, 1);
}

#[tokio::test]
async fn two_servers_do_each_job_once() {
    let Mailed { app, mailbox } = Mailed::new().await;
    let other = another_server(&app, mailbox.settings()[0].1).await;
    queue_mails(&app, 40).await;
    tokio::try_join!(app.app.run_due_jobs(), other.run_due_jobs()).unwrap();
    let mut recipients: Vec<_> =
        mailbox.collect(&app).await.into_iter().map(|mail| mail.to).collect();
    assert_eq!(recipients.len(), 40);
    recipients.sort();
    recipients.dedup();
    assert_eq!(recipients.len(), 40);
}

#[tokio::test]
async fn an_outage_is_met_with_longer_and_longer_pauses_and_loses_nothing() {
    let mut game = Mailed::new().await;
    game.confirmed("Ada").await;
    game.mailbox.stop();
    game.app.clock.advance(Duration::ZERO);
    ask_for_reset(&game.app, "Ada").await.expect(303);
    assert_eq!(game.mail_count().await, 0);
    let pauses = [10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600];
    for (attempts, pause) in (1..).zip(pauses) {
        for (wait, attempts) in [(pause - 1, attempts), (1, attempts + 1)] {
            game.app.clock.advance(Duration::seconds(wait));
            game.app.app.tidy().await.unwrap();
            game.app.app.run_due_jobs().await.unwrap();
            assert_eq!(game.app.count(&format!("jobs where attempts = {attempts}")).await, 1);
        }
    }

    game.mailbox.start().await;
    game.app.clock.advance(Duration::HOUR);
    game.follow(&game.link().await).await.expect(303);
}

#[tokio::test]
async fn a_link_voided_during_an_outage_is_never_sent() {
    let mut game = Mailed::new().await;
    game.mailbox.stop();
    let ada = game.app.member("Ada").await;
    assert_eq!(game.mail_count().await, 0);
    change_password(&ada, PASSWORD, NEW_PASSWORD).await.expect(303);
    game.mailbox.start().await;
    game.app.clock.advance(Duration::MINUTE);
    assert_eq!((game.mail_count().await, game.app.count("jobs").await), (0, 0));
}

#[tokio::test]
async fn a_job_is_left_alone_while_held_and_comes_round_again_if_its_server_dies() {
    let game = Mailed::new().await;
    let root = game.app.admin("Root").await;
    game.app.sql("update jobs set last_error = 'an earlier try failed'").await;
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let doomed =
        another_server(&game.app, &format!("smtp://{}", silent.local_addr().unwrap())).await;
    tokio::select! {
        _ = doomed.run_due_jobs() => panic!("a silent mail server took the mail"),
        _ = silent.accept() => {}
    }
    root.post_form("/admin/jobs/1/retry", &[]).await.expect(409).says("running just now");
    assert_eq!(game.mail_count().await, 0);
    game.app.clock.advance(Duration::minutes(2));
    game.follow(&game.link().await).await.expect(303);
}

#[tokio::test]
async fn an_admin_sees_what_failed_and_retries_or_discards_it() {
    let mut game = Mailed::new().await;
    let root = game.app.admin("Root").await;
    game.app.member("Unknown").await;
    assert_eq!(game.mail_count().await, 1);
    game.mailbox.stop();
    queue_mails(&game.app, 3).await;
    game.app.sql("update jobs set attempts = 79 where id = 3").await;
    assert_eq!(game.mail_count().await, 0);
    assert_eq!(game.app.count("jobs where (failed_at is not null) = (id in (2, 3))").await, 4);
    let page = root.get("/admin/jobs").await.expect(200);
    page.says("No such mailbox").says("unknown@example.com").says("Retrying").lacks("/confirm/");

    game.mailbox.start().await;
    root.post_form("/admin/jobs/2/discard", &[]).await.expect(303);
    root.post_form("/admin/jobs/2/discard", &[]).await.expect(409);
    root.post_form("/admin/jobs/3/retry", &[]).await.expect(303);
    assert_eq!(game.mailbox.only(&game.app).await.to, "1@example.com");
    root.post_form("/admin/jobs/retry", &[]).await.expect(303);
    assert_eq!(game.mail_count().await, 2);
    root.get("/admin/jobs").await.says("Nothing has failed");
    let log = root.get("/admin").await;
    log.says("Discarded account-link job 2.").says("Retried mail job 3.").says("Retried 2 jobs.");
}
