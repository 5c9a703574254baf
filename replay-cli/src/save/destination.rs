//! Where a recording goes, so that neither it nor an older file is lost if we are killed.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::{Context, IntoDiagnostic, Result};

use crate::output::{PendingFile, cannot_write};

/// A new file is written in place, so that it is a valid, unfinished replay at every moment. An old
/// one stays until the new one is whole.
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    file: Arc<File>,
    replacement: Option<PendingFile>,
}

impl Destination {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let (file, replacement) = match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let pending = PendingFile::create(path)?;
                (pending.handle(), Some(pending))
            }
            file => (file, None),
        };
        let file = file.into_diagnostic().wrap_err(cannot_write(path))?.into();
        Ok(Self { path: path.to_owned(), file, replacement })
    }

    pub(crate) fn writer(&self) -> Arc<File> {
        Arc::clone(&self.file)
    }

    pub(crate) fn keep(self) -> Result<()> {
        match self.replacement {
            Some(pending) => pending.commit(),
            // Some file systems report a full disk only now.
            None => self.file.sync_all().into_diagnostic().wrap_err(cannot_write(&self.path)),
        }
    }

    pub(crate) fn discard(self) {
        if self.replacement.is_none() {
            // The reason for discarding it matters more than a failure to.
            let _ = fs::remove_file(&self.path);
        }
    }
}
