//! `emberwake realm import` and `export`.

use std::fs;

use serde_json::json;

use crate::support::{Client, Program};

/// The script's own folder, with its files in `data`, as Windows may leave them.
fn with_script_folder() -> Program {
    let program = Program::new();
    fs::create_dir_all(program.path("rpg/Data")).unwrap();
    fs::write(program.path("rpg/settings.json"), "{}").unwrap();
    fs::write(program.path("rpg/Data/Items.json"), "[]").unwrap();
    for entry in fs::read_dir("tests/server/fixtures/streamer").unwrap().map(Result::unwrap) {
        let text = format!("\u{feff}{}", fs::read_to_string(entry.path()).unwrap());
        let name = entry.file_name().to_str().unwrap().to_lowercase();
        fs::write(program.path(&format!("rpg/Data/{name}")), text).unwrap();
    }
    program
}

#[tokio::test]
async fn an_import_reaches_a_running_server_and_can_be_undone() {
    let program = with_script_folder();
    let (server, database) = (program.serve(), program.database().await);
    let run = |arguments: &[&str]| program.run(&[&["realm"], arguments].concat(), "");
    let before = run(&["export"]).out;
    let ada = Client::new(&server.url);
    ada.sign_up("Ada").await.expect(303);
    ada.post_json("/api/v1/realm/commands", json!({"text": "create Wren"})).await.expect(200);

    let dry = run(&["import", "rpg", "--dry-run"]);
    assert!(dry.out.contains("Added the weapon Rolling Pin: price 4; level 1.\n"), "{dry:?}");
    assert!(
        dry.err.contains("“Items.json” is not one of") && dry.out.contains("nothing was saved"),
        "{dry:?}"
    );
    assert_eq!(run(&["export"]).out, before);

    let imported = run(&["import", "rpg"]);
    assert!(imported.out.contains("Imported: ") && imported.err.contains("realm restore 1`"));
    ada.get("/api/v1/realm").await.says("Old Crust").says("Rolling Pin").says("Wren");
    assert!(run(&["import", "rpg/Data"]).out.starts_with("Nothing to change"));
    let logged = database.ask("select string_agg(admin_name || action, '') from admin_log").await;
    assert!(
        logged.starts_with("(command line)Imported “rpg” into the Realm. Removed the place Town."),
        "{logged}"
    );

    let (after, history) = (run(&["export"]).out, run(&["history"]).out);
    assert!(history.starts_with("2  ") && history.contains("Imported “rpg”"), "{history}");
    assert!(run(&["restore", "1", "--dry-run"]).out.contains("Removed the weapon Rolling Pin."));
    run(&["restore", "9"]).complains(&["no revision 9"]);
    assert_eq!(run(&["export"]).out, after);
    assert!(run(&["restore", "1"]).out.contains("Restored: "));
    assert_eq!(run(&["export"]).out, before);
    ada.get("/api/v1/realm").await.says("Roshan").says("Wren");

    assert!(program.run(&["realm", "import", "-"], &after).success);
    assert_eq!(run(&["export"]).out, after);
}

#[tokio::test]
async fn a_broken_import_says_where_and_changes_nothing() {
    let program = with_script_folder();
    let database = program.database().await;
    let import = |path| program.run(&["realm", "import", path], "");
    fs::remove_file(program.path("rpg/Data/Items.json")).unwrap();
    fs::write(program.path("rpg/Data/bosses.json"), r#"[["Lost", 1, 1, 1, 1, 9, 9, 0]]"#).unwrap();
    import("rpg")
        .complains(&["nothing was imported", "bosses.json, row 1: Lost cannot be reached"]);
    import("nowhere").complains(&["cannot read nowhere"]);
    import(".").complains(&["has none of Weapons.json"]);
    fs::rename(program.path("rpg/Data/bosses.json"), program.path("rpg/Data/Boses.json")).unwrap();
    import("rpg").complains(&["“Boses.json”", "Did you mean Bosses.json?"]);
    fs::write(program.path("rpg/Data/Armours.json"), "[]").unwrap();
    import("rpg").complains(&["Armours.json and armors.json"]);
    let rows = "select (select count(*) from realm_worlds) || ' ' || count(*) from admin_log";
    assert_eq!(database.ask(rows).await, "1 0");
}
