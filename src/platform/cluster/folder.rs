//! The cluster's folder, and who owns it.

use std::fs::{self, File, Permissions};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nix::fcntl::{OFlag, open};
use nix::sys::stat::Mode;
use nix::unistd::{User, geteuid};

pub const LOG: &str = "postgres.log";

pub struct Folder {
    path: PathBuf,
    /// Left open across `exec`, for PostgreSQL to inherit.
    handle: OwnedFd,
    /// The user and group to run PostgreSQL as, which refuses to run as root.
    pub runs_as: Option<(u32, u32)>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        fs::create_dir_all(path)?;
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
        let runs_as = geteuid().is_root().then(|| hand_over(path)).transpose()?;
        let handle = open(path, OFlag::O_RDONLY | OFlag::O_DIRECTORY, Mode::empty())?;
        Ok(Self { path: path.canonicalize()?, handle, runs_as })
    }

    /// A path to something inside. On Linux it goes through the open handle, so it works under a
    /// parent that only root may enter, and stays within the 107 bytes allowed to a socket's path.
    pub fn reach(&self, name: &str) -> PathBuf {
        let through_handle = PathBuf::from(format!("/proc/self/fd/{}", self.handle.as_raw_fd()));
        if through_handle.is_dir() { through_handle.join(name) } else { self.path.join(name) }
    }

    pub fn log_file(&self) -> PathBuf {
        self.path.join(LOG)
    }

    /// Kept beside the folder, out of the reach of the user that PostgreSQL runs as.
    pub fn lock_file(&self, name: &str) -> Result<File> {
        Ok(File::options().create(true).append(true).open(self.path.with_extension(name))?)
    }

    /// Until the result is dropped, no other process starts or stops the cluster.
    pub fn take_turn(&self) -> Result<File> {
        let turn = self.lock_file("turn.lock")?;
        turn.lock()?;
        Ok(turn)
    }
}

/// Gives a new folder to an unprivileged user. One that already has such an owner keeps it.
fn hand_over(path: &Path) -> Result<(u32, u32)> {
    let folder = fs::metadata(path)?;
    if folder.uid() != 0 {
        return Ok((folder.uid(), folder.gid()));
    }
    let user = ["postgres", "nobody"]
        .into_iter()
        .find_map(|name| User::from_name(name).ok().flatten())
        .context("there is no postgres or nobody user to run PostgreSQL as")?;
    let (uid, gid) = (user.uid.as_raw(), user.gid.as_raw());
    chown(path, Some(uid), Some(gid))?;
    Ok((uid, gid))
}
