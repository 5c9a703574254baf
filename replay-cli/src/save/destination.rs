//! Where a recording goes, so that neither it nor an older file is lost.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use miette::Result;

use super::claim;
use super::draft::{Draft, check_replaceable};
use super::paths::cannot_write;
use crate::output::{note, plain};

/// A new file is written in place, so that it is a valid, unfinished replay at every moment. An old
/// one stays until the new one is whole, and for good if another program is using it.
pub(crate) struct Destination {
    /// As the user wrote it.
    path: PathBuf,
    file: File,
    draft: Option<Draft>,
    /// Where the bytes are, until it is finished or discarded.
    unsettled: Option<PathBuf>,
    /// What the disk has refused so far.
    backlog: Vec<u8>,
    warning: Option<String>,
}

impl Destination {
    /// For before anything is played: it refuses a folder, or a file that is read-only.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        check_replaceable(path).map_err(|error| cannot_write(path, error))?;
        Self::create_anyway(path)
    }

    /// For when it is too late to refuse: it records beside whatever is in the way.
    pub(crate) fn create_anyway(path: &Path) -> Result<Self> {
        if let Some(new) = Self::create_new(path)? {
            return Ok(new);
        }
        let (draft, file) = Draft::create(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self::new(path, file, Some(draft)))
    }

    /// It is `None` if the name is taken.
    pub(crate) fn create_new(path: &Path) -> Result<Option<Self>> {
        match claim::create_new(path) {
            Ok(file) => Ok(Some(Self::new(path, file, None))),
            Err(error) if error.kind() == ErrorKind::AlreadyExists || path.exists() => Ok(None),
            Err(error) => Err(cannot_write(path, error)),
        }
    }

    /// Writes a recording that is whole already.
    pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
        let mut destination = Self::create(path)?;
        let written = destination.write_all(bytes);
        destination.finish(written)
    }

    fn new(path: &Path, file: File, draft: Option<Draft>) -> Self {
        let place = draft.as_ref().map_or(path, |draft| &draft.path).to_owned();
        let warning = draft.as_ref().and_then(Draft::obstacle).map(|cause| {
            format!("{}; recording to {}", cannot_write(path, cause), plain(place.display()))
        });
        let (path, unsettled) = (path.to_owned(), Some(place));
        Self { path, file, draft, unsettled, backlog: Vec::new(), warning }
    }

    #[cfg(feature = "window")]
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes for a match that cannot be played again. What the disk refuses waits in memory.
    pub(crate) fn append(&mut self, bytes: &[u8]) {
        let was_behind = !self.backlog.is_empty();
        self.backlog.extend_from_slice(bytes);
        if !bytes.is_empty()
            && let Err(error) = self.flush()
            && !was_behind
        {
            let fault = cannot_write(&self.path, error);
            self.warning = Some(format!("{fault}; it is tried again until the match ends"));
        }
    }

    /// Prints what has gone wrong since the last call, and returns it for a window to show.
    pub(crate) fn warn(&mut self) -> Option<String> {
        self.warning.take().inspect(|warning| note(format_args!("warning: {warning}")))
    }

    /// Puts the recording in its place if all of it was `recorded`. An error says where it is.
    pub(crate) fn finish(mut self, recorded: Result<(), impl Display>) -> Result<()> {
        // Some file systems report a full disk only when they are synced.
        let written = self.flush().and_then(|()| self.file.sync_all());
        let whole = recorded.map_err(|error| io::Error::other(error.to_string())).and(written);
        let what = if whole.is_ok() { "the whole recording" } else { "what was written" };
        let placed = whole.and_then(|()| self.draft.take().map_or(Ok(()), Draft::replace_target));
        let Err(error) = placed else {
            self.unsettled = None;
            return Ok(());
        };
        let kept = self.leave().map(|place| format!("; {what} is kept in {place}"));
        Err(cannot_write(&self.path, format_args!("{error}{}", kept.unwrap_or_default())))
    }

    /// For a match that never began.
    pub(crate) fn discard(mut self) {
        // The reason for discarding it matters more than a failure to.
        let _ = self.unsettled.take().map(fs::remove_file);
    }

    /// Leaves the file where it is, and names that place. An empty one is removed.
    fn leave(&mut self) -> Option<String> {
        let place = self.unsettled.take()?;
        if self.file.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(place);
            return None;
        }
        Some(plain(place.display()))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        while !self.backlog.is_empty() {
            match self.file.write(&self.backlog)? {
                0 => return Err(ErrorKind::WriteZero.into()),
                written => self.backlog.drain(..written),
            };
        }
        Ok(())
    }
}

/// A command that is cut short, as by a panic in the game, has recorded how that came about.
impl Drop for Destination {
    fn drop(&mut self) {
        if let Some(place) = self.leave() {
            note(format_args!("note: what was recorded is kept in {place}"));
        }
    }
}
