//! The mail that is written to the data folder when there is no SMTP.

use std::fs;
use std::path::PathBuf;

use time::Duration;

use super::{ask_for_reset, change_address, claim, delete_account};
use crate::support::{PASSWORD, TestApp};

fn folder(app: &TestApp) -> PathBuf {
    app.app.site.settings.data_dir.join("mail")
}

async fn files(app: &TestApp) -> Vec<String> {
    app.app.run_due_jobs().await.unwrap();
    let files = fs::read_dir(folder(app)).unwrap();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

#[tokio::test]
async fn an_accounts_files_go_with_it_and_no_one_elses() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    claim(&app.visitor(), "Eve", "ada@example.com").await;
    ask_for_reset(&app, "ada@example.com").await.expect(303);
    assert_eq!(files(&app).await.len(), 2);
    change_address(&ada, "new@example.com").await.expect(303);
    app.sql("update players set email_confirmed = true where name = 'Ada'").await;
    delete_account(&ada, "Ada", PASSWORD).await.expect(303);
    let [left] = files(&app).await.try_into().unwrap();
    assert!(left.contains("Eve"), "{left}");
}

#[tokio::test]
async fn old_files_expire_and_the_hosts_own_stay() {
    let app = TestApp::new().await;
    app.member("Ada").await;
    ask_for_reset(&app, "Ada").await.expect(303);
    app.app.run_due_jobs().await.unwrap();
    fs::write(folder(&app).join(format!("{}.eml", uuid::Uuid::new_v4())), "no owner").unwrap();
    fs::write(folder(&app).join("keep.eml"), "the host's").unwrap();
    for (wait, left) in [(Duration::days(2), 3), (Duration::hours(25), 1)] {
        app.clock.advance(wait);
        app.app.tidy().await.unwrap();
        assert_eq!(files(&app).await.len(), left);
    }
    assert_eq!(files(&app).await, ["the host's"]);
}
