//! Keeps two commands from writing one file. Readers are not kept out.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Makes a file, which is ours until it is closed.
pub(super) fn create_new(path: &Path) -> io::Result<File> {
    open_alone(File::options().write(true).create_new(true), path)
}

/// Makes a file ours, unchanged, until the handle is closed. One that is missing, or that we may
/// replace but not open, needs no handle.
pub(super) fn take(path: &Path) -> io::Result<Option<File>> {
    match open_alone(File::options().write(true), path) {
        Err(error) if error.kind() == ErrorKind::ResourceBusy => Err(error),
        opened => Ok(opened.ok()),
    }
}

fn busy() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another program is using it")
}

#[cfg(unix)]
fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use rustix::fs::{FlockOperation, flock};

    let file = options.open(path)?;
    match flock(&file, FlockOperation::NonBlockingLockExclusive) {
        Err(rustix::io::Errno::WOULDBLOCK) => Err(busy()),
        // Some network file systems have no locks.
        _ => Ok(file),
    }
}

/// A lock on Windows would keep readers out too.
#[cfg(windows)]
fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Err(busy()),
        opened => opened,
    }
}
