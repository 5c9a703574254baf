//! One replay for each attempt at a level.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foothold::present::Presentable;
use foothold::replay::{Ending, RecordOptions};
use foothold::session::{Session, Tape};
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
    /// The replay's bytes wait here until it has a file.
    tape: Tape,
    file: Option<(File, PathBuf)>,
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

    pub(super) fn begin(&mut self, session: &mut Session<impl Presentable>) -> Result<()> {
        if self.pattern.is_none() {
            return Ok(());
        }
        let take = self.take.insert(Take { tape: Tape::new(), file: None });
        session.record_to(take.tape.clone(), &RecordOptions::default());
        if let Some(path) = self.named.take() {
            take.open(File::create(&path), path)?;
        }
        self.save(false)
    }

    /// Writes what has been recorded. `is_touched` says that a key is pressed.
    pub(super) fn save(&mut self, is_touched: bool) -> Result<()> {
        let (Some(take), Some(pattern)) = (&mut self.take, &self.pattern) else { return Ok(()) };
        while take.file.is_none() && is_touched {
            self.last_number += 1;
            let path = numbered(pattern, self.last_number);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => take.open(file, path)?,
            }
        }
        let Some((file, path)) = &mut take.file else { return Ok(()) };
        file.write_all(&take.tape.take()).into_diagnostic().wrap_err_with(|| cannot_write(path))
    }

    /// Ends the attempt, finishes its replay if it has one, and says so.
    pub(super) fn end<G: Presentable>(&mut self, session: &mut Session<G>) -> Result<()> {
        session.leave();
        self.save(false)?;
        let file = self.take.take().and_then(|take| take.file);
        let Some(((_, path), frame)) = file.zip(session.frame()) else { return Ok(()) };
        let ending =
            if frame.game.is_over(frame.state) { Ending::MatchOver } else { Ending::Stopped };
        let last = (session.tick(), frame.state);
        crate::recorded::announce(&path, frame.game, last, ending, self.output)
    }

    pub(super) fn status(&self) -> Option<String> {
        let name = self.take.as_ref()?.file.as_ref()?.1.file_name()?;
        Some(format!("recording {}", name.display()))
    }
}

impl Take {
    fn open(&mut self, file: io::Result<File>, path: PathBuf) -> Result<()> {
        self.file = Some((file.into_diagnostic().wrap_err(cannot_write(&path))?, path));
        Ok(())
    }
}

/// `run.fhr` as `run-2.fhr`.
fn numbered(pattern: &Path, number: u32) -> PathBuf {
    let mut name = pattern.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.fhr"));
    pattern.with_file_name(name)
}
