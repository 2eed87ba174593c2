//! Starting the cluster, whatever a crash, a copy or a `chmod` has left in its folder.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use super::folder::{Folder, LOG};
use super::programs::{self, Programs};

/// After a crash, PostgreSQL refuses to start until the old one's workers have noticed and left.
const RETRY_FOR: Duration = Duration::from_secs(5);
const LOCK_FILES: [&str; 2] = ["data/postmaster.pid", ".s.PGSQL.5432.lock"];

pub fn start_if_stopped(folder: &Folder, programs: &Programs) -> Result<()> {
    if UnixStream::connect(folder.path_to(".s.PGSQL.5432")).is_ok() {
        return Ok(());
    }
    let (data, log) = (folder.path_to("data"), folder.path_to(LOG));
    // PostgreSQL refuses a folder that others may enter. If this fails, it says so itself.
    if !data.is_symlink() {
        fs::set_permissions(&data, Permissions::from_mode(0o700)).ok();
    }
    // No TCP: the socket's folder, which only its owner can enter, is all the authentication.
    let options = format!(
        "-c listen_addresses='' -c port=5432 -c unix_socket_directories='\"{}\"'",
        folder.path_to("").display()
    );
    let mut start = programs.command("pg_ctl", folder);
    start.args(["start", "--wait", "--timeout=600", "--options", &options]);
    start.arg("--pgdata").arg(&data).arg("--log").arg(&log);
    let began = Instant::now();
    loop {
        let logged_before = fs::metadata(&log).map_or(0, |log| log.len());
        let Err(error) = programs::run(&mut start) else { return Ok(()) };
        if began.elapsed() > RETRY_FOR {
            return Err(explain(folder, &error, logged_before));
        }
        std::thread::sleep(Duration::from_millis(250));
        for lock in LOCK_FILES.map(|name| folder.path_to(name)) {
            if is_stale(&lock, &data) {
                fs::remove_file(lock)?;
            }
        }
    }
}

/// Whether a lock file names no process, or one that is surely not this folder's PostgreSQL. One
/// that names a dead process is left to PostgreSQL, which also looks for its workers.
fn is_stale(lock: &Path, data: &Path) -> bool {
    let Ok(text) = fs::read_to_string(lock) else { return false };
    let Some(pid) = text.lines().next().and_then(|line| line.parse::<i32>().ok()) else {
        return true;
    };
    let process = Path::new("/proc").join(pid.unsigned_abs().to_string());
    let identity = |path: &Path| fs::metadata(path).map(|found| (found.dev(), found.ino())).ok();
    match identity(&process.join("cwd")) {
        Some(working_folder) => Some(working_folder) != identity(data),
        None => fs::read_to_string(process.join("comm")).is_ok_and(|name| name != "postgres\n"),
    }
}

/// PostgreSQL's reason is in its log, unless `pg_ctl` gave up before running it.
fn explain(folder: &Folder, error: &Error, logged_before: u64) -> Error {
    let log = fs::read(folder.path_to(LOG)).unwrap_or_default();
    let new_lines = String::from_utf8_lossy(log.get(logged_before as usize..).unwrap_or_default());
    let reason = new_lines
        .lines()
        .find_map(|line| {
            ["FATAL:", "PANIC:", "postgres:"].iter().find_map(|it| line.split_once(it))
        })
        .map_or_else(|| error.to_string(), |(_, reason)| reason.trim().to_owned());
    let cure = if reason.contains("lock file") {
        "stop the PostgreSQL that uses this folder, or delete that file if none does"
    } else {
        "mend that, or restore a backup into a new data folder"
    };
    anyhow!(
        "the private PostgreSQL did not start ({}): {cure}. Its log is {}",
        folder.with_real_paths(&reason),
        folder.log_file().display()
    )
}
