//! One replay for each attempt at a level.

use std::io;
use std::path::PathBuf;

use foothold::present::Presentable;
use foothold::replay::{Ending, RecordOptions};
use foothold::session::{Session, Tape};
use foothold_draw::palette::{GROUND_TOP, HAZARD};
use miette::Result;

use crate::output::Output;
use crate::save::{Destination, announce, numbered};
use crate::window::hud::Words;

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
    file: Option<Destination>,
    has_warned: bool,
}

impl Takes {
    /// Records to `path`, and then to `path` numbered from 2.
    pub(crate) fn named(path: PathBuf, output: Output) -> Self {
        Self { named: Some(path.clone()), last_number: 1, ..Self::numbered(Some(path), output) }
    }

    /// Records to `pattern` numbered from 1.
    pub(crate) fn numbered(pattern: Option<PathBuf>, output: Output) -> Self {
        let pattern = pattern.map(|path| path.with_extension("fhr"));
        Self { pattern, named: None, last_number: 0, take: None, output }
    }

    pub(super) fn begin(&mut self, session: &mut Session<impl Presentable>) -> Result<()> {
        if self.pattern.is_none() {
            return Ok(());
        }
        let take = self.take.insert(Take { tape: Tape::new(), file: None, has_warned: false });
        session.record_to(take.tape.clone(), &RecordOptions::default());
        if let Some(path) = self.named.take() {
            take.file = Some(Destination::create(&path)?);
        }
        self.save(false)
    }

    /// Writes what has been recorded. `is_touched` says that a key is pressed.
    pub(super) fn save(&mut self, is_touched: bool) -> Result<()> {
        let (Some(take), Some(pattern)) = (&mut self.take, &self.pattern) else { return Ok(()) };
        while take.file.is_none() && is_touched {
            self.last_number += 1;
            take.file = Destination::create_new(&numbered(pattern, self.last_number))?;
        }
        if let Some(file) = &mut take.file {
            file.append(&take.tape.take());
            take.has_warned |= file.warn().is_some();
        }
        Ok(())
    }

    /// Ends the attempt, finishes its replay if it has one, and says so.
    pub(super) fn end<G: Presentable>(&mut self, session: &mut Session<G>) -> Result<()> {
        session.leave();
        self.save(false)?;
        let file = self.take.take().and_then(|take| take.file);
        let Some((file, frame)) = file.zip(session.frame()) else { return Ok(()) };
        let path = file.path().to_owned();
        file.finish(io::Result::Ok(()))?;
        let ending =
            if frame.game.is_over(frame.state) { Ending::MatchOver } else { Ending::Stopped };
        let last = (session.tick(), frame.state);
        announce(&path, frame.game, last, ending, self.output)
    }

    pub(super) fn status(&self) -> Option<Words> {
        let take = self.take.as_ref()?;
        let name = take.file.as_ref()?.path().file_name()?.display();
        Some(if take.has_warned {
            (format!("trouble with {name}: see the terminal"), HAZARD)
        } else {
            (format!("recording {name}"), GROUND_TOP)
        })
    }
}
