//! A data folder starts after what hosts do to folders, or says why not.

use std::fs;
use std::process::Command;

use super::backup::create_user;
use crate::support::{Outcome, Program};

fn open(program: &Program) -> Outcome {
    program.run(&["user", "grant", "Ada"], "")
}

fn shell(command: &mut Command) {
    assert!(command.status().unwrap().success());
}

#[tokio::test]
async fn it_starts_after_a_copy_a_chmod_or_a_stale_lock() {
    let (original, copy) = (Program::new(), Program::new());
    let running = original.database().await;
    create_user(&original, "Ada");
    running.execute("checkpoint").await;
    // The copy's lock files name a PostgreSQL that is running.
    shell(Command::new("cp").arg("-r").arg(original.data_dir()).arg(copy.data_dir()));
    open(&copy).succeeds();
    assert_eq!(running.ask("select premium from players").await, "false");

    shell(Command::new("chmod").args(["-R", "755"]).arg(copy.data_dir()));
    open(&copy).succeeds();

    for lock in [String::new(), format!("{}\n", std::process::id())] {
        fs::write(copy.data_dir().join("postgres/data/postmaster.pid"), lock).unwrap();
        open(&copy).succeeds();
    }
}

#[test]
fn one_that_cannot_start_gives_postgresqls_reason() {
    let program = Program::new();
    create_user(&program, "Ada");
    fs::write(program.data_dir().join("postgres/data/postgresql.conf"), "nonsense = 1").unwrap();
    open(&program).complains(&["postgres/data/postgresql.conf\" contains errors", "mend that"]);
}
