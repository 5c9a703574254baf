use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use miette::{Context, IntoDiagnostic, Result};

use crate::output::{PendingFile, cannot_write};

/// Where a recording goes, so that neither it nor an older file is lost if we are killed.
pub(super) enum Destination {
    /// Written in place, so that it is a valid, unfinished replay at every moment.
    New(File),
    /// The old file stays until the new one is whole.
    Replacement(PendingFile),
}

impl Destination {
    pub(super) fn create(path: &Path) -> Result<Self> {
        match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                PendingFile::create(path).map(Self::Replacement)
            }
            file => file.map(Self::New).into_diagnostic().wrap_err_with(|| cannot_write(path)),
        }
    }

    pub(super) fn commit(self, path: &Path) -> Result<()> {
        match self {
            // Some file systems report a full disk only now.
            Self::New(file) => file.sync_all().into_diagnostic().wrap_err(cannot_write(path)),
            Self::Replacement(file) => file.commit(),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::New(file) => file.write(bytes),
            Self::Replacement(file) => file.write(bytes),
        }
    }

    /// Neither has a buffer.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
