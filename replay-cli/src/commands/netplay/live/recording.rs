//! The replay file of a live match.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use miette::{Context, IntoDiagnostic, Result};

use crate::output::{PendingFile, cannot_write};

/// A new file is written in place, so that a killed peer leaves its replay behind. An old one is
/// replaced only by a match that took place.
pub(super) struct Recording {
    pub(super) path: PathBuf,
    target: Target,
}

enum Target {
    New(Arc<File>),
    Replacement(Shared),
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Option<PendingFile>>>);

impl Recording {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let target = if path.exists() {
            Target::Replacement(Shared(Arc::new(Mutex::new(Some(PendingFile::create(path)?)))))
        } else {
            Target::New(
                File::create_new(path).into_diagnostic().wrap_err(cannot_write(path))?.into(),
            )
        };
        Ok(Self { path: path.to_owned(), target })
    }

    pub(super) fn writer(&self) -> Box<dyn Write + Send + Sync> {
        match &self.target {
            Target::New(file) => Box::new(Arc::clone(file)),
            Target::Replacement(shared) => Box::new(shared.clone()),
        }
    }

    pub(super) fn keep(self) -> Result<()> {
        match self.target {
            Target::New(file) => {
                file.sync_all().into_diagnostic().wrap_err(cannot_write(&self.path))
            }
            Target::Replacement(shared) => shared.file().take().map_or(Ok(()), PendingFile::commit),
        }
    }

    pub(super) fn discard(self) {
        if let Target::New(file) = self.target {
            drop(file);
            // The reason for discarding it matters more than a failure to.
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl Shared {
    fn file(&self) -> MutexGuard<'_, Option<PendingFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().as_mut().map_or(Ok(0), |file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
