//! Finds and runs the installed PostgreSQL programs.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};

use super::folder::Folder;

/// Where Debian, Red Hat and Homebrew keep one folder a version, off the `PATH`.
const VERSIONED_FOLDERS: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
];

pub struct Programs(PathBuf);

impl Programs {
    /// Picks the major version that made the data, or the newest if there is no data yet.
    pub fn find(chosen: Option<&Path>, data_version: Option<&str>) -> Result<Self> {
        let folders = chosen.map_or_else(usual_folders, |folder| vec![folder.to_owned()]);
        // A folder on the PATH may hold links to only some of the programs.
        let real =
            |folder: PathBuf| Some(folder.join("initdb").canonicalize().ok()?.parent()?.to_owned());
        let mut installed = folders
            .into_iter()
            .filter_map(real)
            .filter_map(|folder| Some((major_version(&folder)?, folder)));
        let found = match data_version.map(str::trim) {
            None => installed.max().ok_or_else(|| {
                anyhow!("PostgreSQL was not found: install it (scripts/run does), name the folder of its initdb in EMBERWAKE_POSTGRES_BIN, or set DATABASE_URL")
            }),
            Some(needed) => installed.find(|(version, _)| version.to_string() == needed).ok_or_else(|| {
                anyhow!("PostgreSQL {needed}, which made this data folder, was not found: install it, or name the folder of its initdb in EMBERWAKE_POSTGRES_BIN")
            }),
        };
        Ok(Self(found?.1))
    }

    pub fn path(&self, program: &str) -> PathBuf {
        self.0.join(program)
    }

    pub fn command(&self, program: &str, folder: &Folder) -> Command {
        let mut command = Command::new(self.path(program));
        // Its own process group keeps Ctrl-C from reaching the database before the server drains.
        command.current_dir("/").stdin(Stdio::null()).process_group(0);
        command
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| name == "PATH"))
            .env("LC_ALL", "C");
        if let Some((uid, gid)) = folder.runs_as {
            command.uid(uid).gid(gid);
        }
        command
    }
}

pub fn run(command: &mut Command) -> Result<()> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", stderr.lines().next().unwrap_or("it failed silently"));
    Ok(())
}

fn usual_folders() -> Vec<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for (home, prefix) in VERSIONED_FOLDERS {
        let versions = fs::read_dir(home).into_iter().flatten().flatten();
        let versions =
            versions.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
        folders.extend(versions.map(|entry| entry.path().join("bin")));
    }
    folders
}

fn major_version(folder: &Path) -> Option<u32> {
    // Such as "pg_ctl (PostgreSQL) 15.18 (Debian 15.18-0)".
    let banner = Command::new(folder.join("pg_ctl")).arg("--version").output().ok()?.stdout;
    let version = str::from_utf8(&banner).ok()?.split_whitespace().nth(2)?;
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
