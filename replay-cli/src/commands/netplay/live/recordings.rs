//! The files of a room's matches: `a.fhr`, `a-2.fhr` and so on.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use foothold::Game;
use foothold::net::Room;
use foothold::replay::{RecordError, RecordOptions};
use foothold::session::Tape;
use miette::Result;

use crate::output::note;
use crate::save::{Destination, numbered};

pub(super) struct Recordings {
    /// It is made at once, so that a path that cannot be written stops the command.
    first: Option<Destination>,
    /// The path and the tape of each match, as it begins.
    beginning: Receiver<(PathBuf, Tape)>,
    /// One for each match that has begun and has not been reported, oldest first.
    begun: VecDeque<Recording>,
}

pub(super) struct Recording {
    pub(super) path: PathBuf,
    /// The room writes here, which cannot fail. The bytes wait until there is a file.
    tape: Tape,
    file: Option<Destination>,
}

impl Recordings {
    pub(super) fn start<G: Game>(room: &mut Room<G>, path: Option<&Path>) -> Result<Self> {
        let (first, (begin, beginning)) = (path.map(Destination::create), mpsc::channel());
        if let Some(path) = path.map(Path::to_owned) {
            let open = move |number| {
                let tape = Tape::new();
                let _ = begin.send((nth(&path, number), tape.clone()));
                Ok(tape)
            };
            room.record_with(open, &RecordOptions::default());
        }
        Ok(Self { first: first.transpose()?, beginning, begun: VecDeque::new() })
    }

    /// Writes what has been played. It prints what has newly gone wrong, and returns that.
    pub(super) fn save(&mut self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.first.as_mut().and_then(Destination::warn));
        for (path, tape) in self.beginning.try_iter() {
            let file = self.first.take().map_or_else(|| Destination::create_anyway(&path), Ok);
            if let Err(fault) = &file {
                let warning = format!("{fault}; it is tried again when the match ends");
                note(format_args!("warning: {warning}"));
                warnings.push(warning);
            }
            self.begun.push_back(Recording { path, tape, file: file.ok() });
        }
        for Recording { tape, file, .. } in &mut self.begun {
            let Some(file) = file else { continue };
            file.append(&tape.take());
            warnings.extend(file.warn());
        }
        warnings
    }

    pub(super) fn take_oldest(&mut self) -> Option<Recording> {
        self.begun.pop_front()
    }
}

impl Recording {
    pub(super) fn finish(self, recorded: Result<(), RecordError>) -> Result<()> {
        let mut file = self.file.map_or_else(|| Destination::create_anyway(&self.path), Ok)?;
        file.append(&self.tape.take());
        file.finish(recorded)
    }

    pub(super) fn discard(self) {
        self.file.into_iter().for_each(Destination::discard);
    }
}

/// `path` itself for the first.
pub(super) fn nth(path: &Path, number: u32) -> PathBuf {
    if number == 1 { path.to_owned() } else { numbered(path, number) }
}
