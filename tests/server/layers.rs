//! Imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

pub fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

/// Each top-level folder, and the others that its code and templates name.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let folders = fs::read_dir("src")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir());
    folders
        .map(|folder| {
            let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
            let source = source_under(&folder) + &source_under(&Path::new("templates").join(&name));
            assert!(
                !source.contains("crate::{"),
                "{name} hides its imports from this test in braces"
            );
            let first_word = |path: &str| {
                path.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect()
            };
            let used = source
                .split("crate::")
                .skip(1)
                .map(first_word)
                .filter(|used| *used != name)
                .collect();
            (name, used)
        })
        .collect()
}

#[test]
fn the_rules_are_pure() {
    assert_eq!(imports()["rules"], BTreeSet::new());
    let source = source_under(Path::new("src/rules"));
    for impurity in
        ["axum", "sqlx", "tokio", "time::", "rand::", "std::fs", "std::env", "HashMap", "HashSet"]
    {
        assert!(!source.contains(impurity), "the rules use {impurity}");
    }
}

#[test]
fn lower_layers_know_nothing_of_higher_ones() {
    for (module, used) in imports() {
        let is_allowed = |used: &str| match module.as_str() {
            "platform" => used == "rules",
            "web" => used == "rules" || used == "platform",
            "cli" => true,
            _ => used != "cli" && used != "app",
        };
        assert!(used.iter().all(|used| is_allowed(used)), "{module} uses {used:?}");
    }
}

#[test]
fn features_have_no_cycles() {
    let mut left = imports();
    assert!(left["leaderboard"].contains("runs"), "the scan finds imports");
    while let Some(leaf) = left
        .keys()
        .find(|module| left[*module].iter().all(|used| !left.contains_key(used)))
        .cloned()
    {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "there is a cycle among {left:?}");
}
