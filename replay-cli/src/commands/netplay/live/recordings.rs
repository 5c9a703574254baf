//! The files of a room's matches: `a.fhr`, `a-2.fhr` and so on.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foothold::Game;
use foothold::net::Room;
use foothold::replay::RecordOptions;
use miette::Result;

use crate::destination::Destination;

/// One for each match that has begun and has not been reported, oldest first.
#[derive(Clone, Default)]
pub(super) struct Recordings(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    /// It is made at once, so that a path that cannot be written stops the command.
    first: Option<Destination>,
    begun: VecDeque<Result<Destination>>,
}

impl Recordings {
    pub(super) fn start<G: Game>(room: &mut Room<G>, path: Option<&Path>) -> Result<Self> {
        let recordings = Self::default();
        let Some(path) = path.map(Path::to_owned) else { return Ok(recordings) };
        recordings.files().first = Some(Destination::create(&path)?);
        let shared = recordings.clone();
        let open = move |number| {
            let mut files = shared.files();
            let file = files
                .first
                .take()
                .map_or_else(|| Destination::create(&numbered(&path, number)), Ok);
            let writer = file
                .as_ref()
                .map(Destination::writer)
                .map_err(|it| io::Error::other(it.to_string()));
            files.begun.push_back(file);
            writer
        };
        room.record_with(open, &RecordOptions::default());
        Ok(recordings)
    }

    pub(super) fn take_oldest(&self) -> Option<Result<Destination>> {
        self.files().begun.pop_front()
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.first.take().into_iter().for_each(Destination::discard);
    }
}

/// `path` for the first, and with the `number` after its stem for later ones.
pub(super) fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    if number == 1 { path.to_owned() } else { path.with_file_name(name) }
}
