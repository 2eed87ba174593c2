//! A database of the host's own: through PgBouncer, and over TLS.

use nix::sys::signal::Signal;

use super::backup::{back_up, create_user, restore};
use crate::support::{Client, PgBouncer, Program};

#[tokio::test]
async fn a_fight_is_played_and_restored_through_pgbouncer_as_installed() {
    let postgres = Program::new();
    let stored = postgres.database().await;
    let pooler = PgBouncer::in_front_of(&postgres, &stored, "").await;
    let program = Program::on_database(&pooler.url("127.0.0.1"));
    let mut server = program.serve();
    let ada = Client::new(&server.url);
    ada.sign_up("Ada").await.expect(303);
    ada.play_well_until(ada.start_run().await, |run| run["view"]["wins"] == 1).await;
    let backup = back_up(&program);
    server.stop(Signal::SIGTERM);
    restore(&program, &backup, &["--overwrite"]).succeeds();
    assert_eq!(stored.ask("select progress from runs where status = 'live'").await, "1");
}

#[tokio::test]
async fn a_pooler_that_mixes_up_statements_is_refused_with_the_cure() {
    let postgres = Program::new();
    let stored = postgres.database().await;
    for mode in ["pool_mode = transaction", "pool_mode = statement"] {
        let pooler = PgBouncer::in_front_of(&postgres, &stored, mode).await;
        for _ in 0..2 {
            let start = Program::on_database(&pooler.url("127.0.0.1")).run(&["--listen", "0"], "");
            start.complains(&["transaction mode", "pool_mode to session"]);
        }
    }
    assert_eq!(stored.ask("select count(*) from pg_tables where schemaname = 'public'").await, "0");
}

#[tokio::test]
async fn a_url_that_asks_for_an_authenticated_server_gets_one_or_a_refusal() {
    let postgres = Program::new();
    let stored = postgres.database().await;
    create_user(&postgres, "Ada");
    let pooler = PgBouncer::in_front_of(&postgres, &stored, "").await;
    let root = format!("sslrootcert={}", pooler.certificate().display());
    let export = |host: &str, query: &str| {
        let url = format!("{}?{}", pooler.url(host), query.replace("ROOT", &root));
        Program::on_database(&url).run(&["codex", "export"], "")
    };
    for query in [
        "sslmode=require",
        "channel_binding=prefer",
        "sslmode=require&channel_binding=require&ROOT",
        "sslmode=verify-full&ROOT",
    ] {
        assert_eq!(export("localhost", query).succeeds().err, "");
    }
    for (host, query, cause) in [
        (
            "localhost",
            "sslmode=require&channel_binding=require",
            ["channel_binding", "UnknownIssuer"],
        ),
        ("localhost", "require_auth=scram-sha-256", ["require_auth", "UnknownIssuer"]),
        ("localhost", "sslrootcert=system", ["sslrootcert", "UnknownIssuer"]),
        ("127.0.0.1", "sslmode=require&ROOT", ["sslrootcert", "not valid for name"]),
        ("127.0.0.1", "sslmode=verify-ca&ROOT", ["sslmode", "not valid for name"]),
        ("localhost", "sslmode=disable&channel_binding=require", ["channel_binding", "remove one"]),
        ("localhost", "gssencmode=require", ["gssencmode", "cannot honour"]),
    ] {
        export(host, query).complains(&cause);
    }
    // A library's warning.
    assert!(export("localhost", "ssl_mode=require").succeeds().err.contains("ssl_mode"));
}
