//! One replay for each attempt at a level.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foothold::Game;
use foothold::replay::{Ending, RecordOptions, Recorder};
use foothold::sim::{Input, Platformer, State};
use miette::{Context, IntoDiagnostic, Result};

use crate::output::{Output, cannot_write};

/// Records attempts. The first goes to the file that the user named, if they did. Any other gets the
/// next free number once a key is pressed in it, so that none is overwritten and none is empty.
pub(crate) struct Takes {
    /// What the numbered files are named after; `None` records nothing.
    pattern: Option<PathBuf>,
    /// The file that the user named, until an attempt takes it.
    named: Option<PathBuf>,
    last_number: u32,
    take: Option<Take>,
    output: Output,
}

struct Take {
    recorder: Recorder<Platformer, Tape>,
    path: Option<PathBuf>,
}

/// A replay's bytes, which wait in memory until it has a file.
enum Tape {
    Waiting(Vec<u8>),
    Saved(File),
}

impl Takes {
    /// Records to `path`, and then to `path` numbered from 2.
    pub(crate) fn named(path: PathBuf, output: Output) -> Self {
        Self { named: Some(path.clone()), last_number: 1, ..Self::numbered(Some(path), output) }
    }

    /// Records to `pattern` numbered from 1.
    pub(crate) fn numbered(pattern: Option<PathBuf>, output: Output) -> Self {
        Self { pattern, named: None, last_number: 0, take: None, output }
    }

    pub(super) fn begin(&mut self, game: &Platformer) -> Result<()> {
        if self.pattern.is_none() {
            return Ok(());
        }
        let recorder = Recorder::new(game, Tape::Waiting(Vec::new()), &RecordOptions::default());
        let take = self.take.insert(Take { recorder: recorder.into_diagnostic()?, path: None });
        match self.named.take() {
            Some(path) => take.save(File::create(&path), path),
            None => Ok(()),
        }
    }

    pub(super) fn record(
        &mut self,
        game: &Platformer,
        inputs: &[Option<Input>],
        state: &State,
    ) -> Result<()> {
        let (Some(take), Some(pattern)) = (&mut self.take, &self.pattern) else { return Ok(()) };
        let is_idle = inputs.iter().flatten().all(|&input| input == Input::NONE);
        while take.path.is_none() && !is_idle {
            self.last_number += 1;
            let path = numbered(pattern, self.last_number);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => take.save(file, path)?,
            }
        }
        let recorded = take.recorder.record(game, inputs, state).map(drop).into_diagnostic();
        recorded.wrap_err_with(|| cannot_write(take.path.as_ref().unwrap_or(pattern)))
    }

    /// Finishes the attempt's replay, if it has one, and says so.
    pub(super) fn end(&mut self, game: &Platformer, state: &State) -> Result<()> {
        let Some(Take { recorder, path: Some(path) }) = self.take.take() else { return Ok(()) };
        let ending = if game.is_over(state) { Ending::MatchOver } else { Ending::Stopped };
        recorder.finish(game, state, ending).into_diagnostic().wrap_err(cannot_write(&path))?;
        crate::recorded::announce(&path, game, state, ending, self.output)
    }

    pub(super) fn status(&self) -> Option<String> {
        let name = self.take.as_ref()?.path.as_ref()?.file_name()?;
        Some(format!("recording {}", name.display()))
    }
}

impl Take {
    fn save(&mut self, file: io::Result<File>, path: PathBuf) -> Result<()> {
        let tape = self.recorder.get_mut();
        let saved = file.and_then(|file| match std::mem::replace(tape, Tape::Saved(file)) {
            Tape::Waiting(bytes) => tape.write_all(&bytes),
            Tape::Saved(_) => Ok(()),
        });
        saved.into_diagnostic().wrap_err(cannot_write(self.path.insert(path)))
    }
}

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Waiting(held) => held.write(bytes),
            Self::Saved(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `run.fhr` as `run-2.fhr`.
fn numbered(pattern: &Path, number: u32) -> PathBuf {
    let mut name = pattern.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.fhr"));
    pattern.with_file_name(name)
}
