//! Finds the files to import.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::file::{File, Role};
use super::json::MAX_FILE_BYTES;
use crate::codex::editing::quote;

/// Reads a file, `-` for standard input, a folder of files, or the script's folder around that.
/// The notes name the JSON files that were passed over.
pub fn gather(path: &Path) -> Result<(Vec<File>, Vec<String>)> {
    if !path.is_dir() {
        return Ok((vec![load(path)?], Vec::new()));
    }
    let is_known = |path: &PathBuf| path.is_file() && Role::of(&name_of(path)).is_some();
    let mut paths = list(path)?;
    let data = paths.iter().find(|it| it.is_dir() && name_of(it).eq_ignore_ascii_case("data"));
    if let Some(data) = data.filter(|_| !paths.iter().any(is_known)) {
        paths = list(data)?;
    }
    let (known, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_known);
    let mut files: Vec<File> = Vec::new();
    for path in known {
        let file = load(&path)?;
        let clashes = |other: &&File| {
            other.role == file.role || [other.role, file.role].contains(&Role::Export)
        };
        if let Some(other) = files.iter().find(clashes) {
            bail!("{} and {} cover the same ground. Move one away", other.name, file.name);
        }
        files.push(file);
    }
    for name in others.iter().map(|path| name_of(path)) {
        if let Some((role, meant)) = Role::like(&name)
            && files.iter().all(|file| file.role != role)
        {
            bail!(
                "{} is not one of a world's files. Did you mean {meant}? Rename it or move it away",
                quote(&name)
            );
        }
    }
    if files.is_empty() {
        bail!(
            "{} has none of Weapons.json, Armors.json, Locations.json, Bosses.json, Map.json and world.json",
            path.display()
        );
    }
    let names = others.iter().map(|path| name_of(path));
    let passed_over = names.filter(|name| name.to_lowercase().ends_with(".json"));
    let note = |name: String| {
        format!("{} is not one of a world's files, so it was not read.", quote(&name))
    };
    Ok((files, passed_over.map(note).collect()))
}

/// Without hidden files, such as the `._Map.json` that a Mac leaves beside `Map.json`.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<_> = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

/// Reads no more than it takes to see that a file is too large.
fn load(path: &Path) -> Result<File> {
    let mut bytes = Vec::new();
    let mut read =
        |source: &mut dyn Read| source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    let (name, outcome) = if path == Path::new("-") {
        ("Standard input".into(), read(&mut io::stdin()))
    } else {
        (name_of(path), fs::File::open(path).and_then(|mut file| read(&mut file)))
    };
    outcome.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(File::new(&name, &bytes))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
