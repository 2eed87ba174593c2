//! The cluster's folder, and who owns it.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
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
        let runs_as = geteuid().is_root().then(|| give_to_unprivileged_user(path)).transpose()?;
        let handle = open(path, OFlag::O_RDONLY | OFlag::O_DIRECTORY, Mode::empty())?;
        Ok(Self { path: path.canonicalize()?, handle, runs_as })
    }

    /// A path to something inside. On Linux it goes through the open handle, so it works under a
    /// parent that only root may enter, and stays within the 107 bytes allowed to a socket's path.
    pub fn path_to(&self, name: &str) -> PathBuf {
        let through_handle = PathBuf::from(format!("/proc/self/fd/{}", self.handle.as_raw_fd()));
        if through_handle.is_dir() { through_handle.join(name) } else { self.path.join(name) }
    }

    /// Turns what [`Self::path_to`] gave into paths that the host can use.
    pub fn with_real_paths(&self, text: &str) -> String {
        text.replace(&*self.path_to("").to_string_lossy(), &self.path.join("").to_string_lossy())
    }

    pub fn log_file(&self) -> PathBuf {
        self.path.join(LOG)
    }

    /// Kept beside the folder, out of the reach of the user that PostgreSQL runs as.
    pub fn lock_file(&self, name: &str) -> Result<File> {
        Ok(File::options().create(true).append(true).open(self.path.with_extension(name))?)
    }

    /// Until the result is dropped, no other process starts or stops the cluster.
    pub fn lock(&self) -> Result<File> {
        let file = self.lock_file("turn.lock")?;
        file.lock()?;
        Ok(file)
    }
}

/// For a folder that root has made or copied. One that already has such an owner keeps it.
fn give_to_unprivileged_user(path: &Path) -> Result<(u32, u32)> {
    let folder = fs::metadata(path)?;
    if folder.uid() != 0 {
        return Ok((folder.uid(), folder.gid()));
    }
    let user = ["postgres", "nobody"]
        .into_iter()
        .find_map(|name| User::from_name(name).ok().flatten())
        .context("there is no postgres or nobody user to run PostgreSQL as")?;
    let (uid, gid) = (user.uid.as_raw(), user.gid.as_raw());
    chown_all(&path.canonicalize()?, uid, gid)?;
    Ok((uid, gid))
}

/// A folder goes last, so that its new owner cannot change what is in it meanwhile.
fn chown_all(path: &Path, uid: u32, gid: u32) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() {
        for entry in fs::read_dir(path)? {
            chown_all(&entry?.path(), uid, gid)?;
        }
    }
    lchown(path, Some(uid), Some(gid))
}
