//! A command that is run in the wrong place, or given the wrong file, loses nothing.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use super::backup::{back_up, create_user, restore, unzipped};
use super::releases::FIRST_RELEASE;
use crate::support::{PASSWORD, Program};

const NAMES: &str = "select string_agg(name, ' ' order by id) from players";

fn is_private(file: &Path) -> bool {
    fs::metadata(file).unwrap().permissions().mode() & 0o077 == 0
}

#[tokio::test]
async fn only_commands_that_add_something_make_a_game_and_they_say_so() {
    let postgres = Program::new();
    let stored = postgres.database().await;
    let (no_folder, empty) = (Program::new(), Program::on_database(&stored.url("postgres")));
    for program in [&no_folder, &empty] {
        fs::write(program.path("in.csv"), "slug,name\nbrannoc,Bran\n").unwrap();
        for command in [
            "codex export",
            "codex import in.csv --dry-run",
            "realm export",
            "user grant Ada",
            "user reset-password Ada",
            "backup game.backup",
        ] {
            let arguments: Vec<_> = command.split(' ').collect();
            program.run(&arguments, PASSWORD).complains(&["holds no game", "--data-dir"]);
        }
    }
    assert!(!no_folder.data_dir().exists());
    assert_eq!(stored.ask("select count(*) from pg_tables where schemaname = 'public'").await, "0");

    let import = || empty.run(&["codex", "import", "in.csv"], "").succeeds().err;
    assert!(import().contains("made a new game in the database postgres"));
    assert_eq!(import(), "");
}

#[tokio::test]
async fn two_named_databases_are_refused_and_a_restore_keeps_what_it_replaces() {
    let real = Program::new();
    let stored = real.database().await;
    create_user(&real, "Ada");
    let backup = back_up(&real);
    create_user(&real, "Bea");

    let scratch = Program::new();
    create_user(&scratch, "Cy");
    fs::write(scratch.path(".env"), format!("DATABASE_URL={}", stored.url("postgres"))).unwrap();
    restore(&scratch, &backup, &["--overwrite"]).complains(&["two databases"]);
    scratch.run(&["user", "grant", "Ada"], "").complains(&["two databases"]);
    assert_eq!(stored.ask(NAMES).await, "Ada Bea");

    let report = restore(&real, &backup, &["--overwrite"]).succeeds().out;
    assert!(report.contains(&format!("into the data folder {}", real.data_dir().display())));
    assert_eq!(stored.ask(NAMES).await, "Ada");
    let copy = report.split_once("saved as ").unwrap().1.trim_end();
    assert!(is_private(Path::new(copy)));
    real.run(&["restore", copy, "--overwrite"], "").succeeds();
    assert_eq!(stored.ask(NAMES).await, "Ada Bea");
}

#[tokio::test]
async fn a_backup_replaces_only_an_earlier_one_of_the_same_game() {
    let (program, release) = (Program::new(), fs::read(FIRST_RELEASE).unwrap());
    let _stored = program.database().await;
    create_user(&program, "Ada");
    for (there, cause) in [(&release[..], "another game"), (b"My notes", "not a backup")] {
        fs::write(program.path("night"), there).unwrap();
        program.run(&["backup", "night"], "").complains(&[cause]);
        assert_eq!(fs::read(program.path("night")).unwrap(), there);
    }
    restore(&program, &release, &["--overwrite"]).succeeds();
    create_user(&program, "Bea");
    fs::write(program.path("night"), &release).unwrap();
    program.run(&["backup", "night"], "").succeeds();
    assert!(unzipped(&fs::read(program.path("night")).unwrap()).contains("\tBea\t"));
}

#[tokio::test]
async fn a_backup_is_written_through_a_link() {
    let program = Program::new();
    let _stored = program.database().await;
    symlink("target", program.path("game.backup")).unwrap();
    let sizes = ["Ada", "Bea"].map(|name| {
        create_user(&program, name);
        back_up(&program);
        assert!(program.path("game.backup").is_symlink());
        fs::metadata(program.path("target")).unwrap().len()
    });
    assert!(sizes[0] < sizes[1]);
}

#[test]
fn the_manuals_recipe_keeps_the_file_private_and_the_old_one_whole() {
    let manual = fs::read_to_string("docs/hosting.md").unwrap();
    let recipe = manual.lines().find(|line| line.contains("emberwake backup - >")).unwrap();
    let recipe = recipe.replace("docker compose exec -T emberwake ", "");
    let program = Program::new();
    fs::write(program.path("game.backup"), "the old one").unwrap();
    assert!(!program.shell(&recipe));
    assert_eq!(fs::read(program.path("game.backup")).unwrap(), b"the old one");

    create_user(&program, "Ada");
    assert!(program.shell(&format!("{recipe} && emberwake backup - > redirected")));
    assert!(is_private(&program.path("game.backup")) && is_private(&program.path("redirected")));
    assert!(program.shell("emberwake restore - --overwrite < game.backup"));
}
