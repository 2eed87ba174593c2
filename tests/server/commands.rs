//! The binary: starting, stopping, crashing, and saying what to do.

use nix::sys::signal::Signal;
use serde_json::json;

use crate::support::{Client, PASSWORD, Program, RunJson};

fn database_is_running(program: &Program) -> bool {
    program.data_dir().join("postgres/data/postmaster.pid").exists()
}

#[tokio::test]
async fn a_killed_server_resumes_at_the_same_turn_and_a_stopped_one_leaves_nothing_running() {
    let program = Program::new();
    let mut server = program.serve();
    let guest = Client::new(&server.url);
    guest.post_json("/api/v1/guest", json!({})).await.expect(201);
    let mut run = guest.start_run().await;
    for signal in [Signal::SIGKILL, Signal::SIGTERM] {
        let before = guest.copy_to(&server.url);
        run = before.play_well_until(run, |run| run["view"]["phase"] == "victory").await;
        let was_killed = signal == Signal::SIGKILL;
        assert_eq!(
            (!server.stop(signal).success(), database_is_running(&program)),
            (was_killed, was_killed)
        );

        server = program.serve();
        let after = guest.copy_to(&server.url);
        assert_eq!(after.read(&run).await, run.as_read());
        run = after.act(&run, json!({"type": "take"})).await.expect(200).json();
    }
}

#[tokio::test]
async fn user_create_works_with_and_without_a_server_running() {
    let program = Program::new().set("EMBERWAKE_PAYWALL", "on");
    let create = |name, email, input: &str| {
        program.run(&["user", "create", name, "--email", email, "--premium"], input)
    };
    let typed = format!("{PASSWORD}\r\n");
    assert_eq!(create("Ada", "ada@example.com", &typed).out, "Created the account Ada.\n");
    assert!(!database_is_running(&program));

    let server = program.serve();
    assert!(create("Bea", "bea@example.com", &typed).success);
    create("ada", "other@example.com", &typed).complains(&["name is taken"]);
    create("Cy", "ADA@example.com", &typed).complains(&["has that address"]);
    create("Cy", "cy@example.com", "short\n").complains(&["at least 8"]);
    create("Cy", "cy@example.com", "").complains(&["no password"]);
    for name in ["Ada", "Bea"] {
        let browser = Client::new(&server.url);
        browser.log_in(name).await.expect(303);
        browser.get("/profile").await.says("Premium account");
    }
}

#[test]
fn a_start_that_cannot_work_says_what_to_do_in_one_line() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    Program::new().run(&["--listen", &address], "").complains(&["already in use", "--listen"]);
    Program::new()
        .run(&["serve", "--listen", "nonsense"], "")
        .complains(&["cannot listen", "--listen"]);

    let start =
        |name, value: &str| Program::new().set(name, value).run(&["--listen", "127.0.0.1:0"], "");
    start("EMBERWAKE_POSTGRES_BIN", "no-such-folder")
        .complains(&["PostgreSQL was not found", "install"]);
    start("DATABASE_URL", "sqlite://game.db").complains(&["DATABASE_URL", "postgres://"]);
    drop(taken);
    let refused = start("DATABASE_URL", &format!("postgres://ada:hunter2@{address}/game"));
    refused.complains(&["cannot connect", "DATABASE_URL"]);
    assert!(!refused.err.contains("hunter2"));
}

#[test]
fn settings_come_from_a_dot_env_file_unless_the_environment_has_them() {
    let program = Program::new();
    std::fs::write(program.path(".env"), "# A comment\nEMBERWAKE_PAYWALL=perhaps\n").unwrap();
    program.run(&[], "").complains(&["EMBERWAKE_PAYWALL", "perhaps"]);
    program.set("EMBERWAKE_PAYWALL", "never").run(&[], "").complains(&["never"]);
}
