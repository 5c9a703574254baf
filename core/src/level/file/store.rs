//! Where a level's files come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub(super) enum Store<'a> {
    Disk,
    Caller(&'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>),
}

impl Store<'_> {
    /// The same for every path that leads to one file.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        match self {
            // A pipe has no canonical path.
            Self::Disk => path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            Self::Caller(_) => tidied(path),
        }
    }

    /// The file that `name` means in `folder`. Only a disk knows what `..` is, so a caller never sees it.
    pub(super) fn join(&self, folder: &Path, name: &str) -> PathBuf {
        // A level that was written on Windows loads everywhere.
        let path = folder.join(name.replace('\\', "/"));
        if matches!(self, Self::Disk) { path } else { tidied(&path) }
    }

    /// From the disk it reads one byte more than there is `room` for, at most.
    pub(super) fn read(&mut self, path: &Path, room: usize) -> io::Result<Vec<u8>> {
        let Self::Caller(read) = self else {
            let mut bytes = Vec::new();
            File::open(path)?.take(room as u64 + 1).read_to_end(&mut bytes)?;
            return Ok(bytes);
        };
        read(path)
    }
}

/// `levels/../shared/./a.toml` is `shared/a.toml`.
fn tidied(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else if part != Component::CurDir {
            tidy.push(part);
        }
        tidy
    })
}
