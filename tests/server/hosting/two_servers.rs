//! Two processes on one database behave as one.

use std::fs;

use serde_json::json;

use crate::support::{Client, Program, until};

#[tokio::test]
async fn started_together_and_used_in_turn() {
    let program = Program::new();
    let servers = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| program.serve())).map(|start| start.join().unwrap())
    });
    let stored = program.database().await;
    assert_eq!(stored.ask("select count(*) from codex_revisions").await, "1");
    let ada = Client::new(&servers[0].url);
    let mut urls = servers.iter().map(|server| &server.url).cycle();
    let mut next = || {
        ada.move_to(urls.next().unwrap());
        &ada
    };

    next().sign_up("Ada").await.expect(303);
    let run = next().start_run().await;
    let guard = json!({"type": "guard"});
    next().act(&run, guard.clone()).await.expect(200);
    next().act(&run, guard).await.expect(409);
    next().post_form("/logout", &[]).await.expect(303);
    assert!(!next().is_signed_in().await);

    for _ in 0..4 {
        next().post_form("/forgot", &[("login", "Ada")]).await;
    }
    until("the jobs were done", async || stored.ask("select count(*) from jobs").await == "0")
        .await;
    assert_eq!(fs::read_dir(program.data_dir().join("mail")).unwrap().count(), 4);

    let wrong = [("login", "Ada"), ("password", "not her password")];
    for _ in 0..10 {
        assert_ne!(next().post_form("/login", &wrong).await.status, 429);
    }
    for _ in 0..2 {
        next().post_form("/login", &wrong).await.expect(429);
    }
}
