//! Requests that meet in the database. A held lock decides who comes second.

use sqlx::AssertSqlSafe;

use super::{Mailed, NEW_PASSWORD, change_password, delete_account};
use crate::support::{PASSWORD, TestApp};

/// Holds `statements` uncommitted until `waiters` of `requests` are waiting for them.
async fn overtake<T>(
    app: &TestApp,
    statements: &str,
    waiters: i64,
    requests: impl Future<Output = T>,
) -> T {
    let mut tx = app.db.begin().await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut *tx).await.unwrap();
    let release = async {
        let waiting =
            "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        while app.count(waiting).await < waiters {
            tokio::task::yield_now().await;
        }
        tx.commit().await.unwrap();
    };
    tokio::pin!(requests);
    tokio::select! {
        _ = &mut requests => panic!("the requests did not wait for the lock"),
        () = release => requests.await,
    }
}

#[tokio::test]
async fn a_login_overtaken_by_a_new_password_or_a_ban_does_not_stand() {
    for change in ["password_hash = 'new'", "banned = true"] {
        let app = TestApp::new().await;
        app.member("Ada").await;
        let (browser, shut_out) =
            (app.visitor(), format!("update players set {change}; delete from sessions"));
        overtake(&app, &shut_out, 1, browser.log_in("Ada")).await.expect(401);
        assert_eq!(app.count("sessions").await, 0, "{change}");
    }
}

#[tokio::test]
async fn a_change_of_password_cannot_undo_a_reset_that_overtook_it() {
    let app = TestApp::new().await;
    let ada = app.member("Ada").await;
    let change = change_password(&ada, PASSWORD, NEW_PASSWORD);
    overtake(&app, "update players set password_hash = 'reset'", 1, change).await.expect(401);
    assert_eq!(app.count("players where password_hash = 'reset'").await, 1);
}

#[tokio::test]
async fn of_two_uses_of_a_link_at_once_one_works() {
    let game = Mailed::new().await;
    game.confirmed("Ada").await;
    let link = game.reset_link("Ada").await;
    let both = async { tokio::join!(game.follow(&link), game.follow(&link)) };
    let (one, other) = overtake(&game.app, "update players set admin = admin", 2, both).await;
    assert_eq!((one.status.min(other.status), one.status.max(other.status)), (303, 410));
}

#[tokio::test]
async fn two_admins_cannot_remove_each_other_or_themselves_at_once() {
    let app = TestApp::new().await;
    let (root, deputy) = (app.admin("Root").await, app.admin("Deputy").await);
    let (lock, on) = ("update players set admin = admin", [("on", "true")]);
    let bans = async {
        tokio::join!(
            root.post_form("/admin/players/2/ban", &on),
            deputy.post_form("/admin/players/1/ban", &on)
        )
    };
    overtake(&app, lock, 2, bans).await;
    assert_eq!(app.count("players where not banned").await, 1);

    app.sql("update players set banned = false").await;
    root.log_in("Root").await.expect(303);
    deputy.log_in("Deputy").await.expect(303);
    let leavings = async {
        tokio::join!(
            delete_account(&root, "Root", PASSWORD),
            delete_account(&deputy, "Deputy", PASSWORD)
        )
    };
    overtake(&app, lock, 2, leavings).await;
    assert_eq!(app.count("players").await, 1);
}
