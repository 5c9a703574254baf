//! The first difference between two accounts of a match.

mod error;
mod lines;
mod replays;
mod report;

use std::io::{BufRead, BufReader, Cursor, Read};

use crate::Game;
use crate::replay::format::frame::MAGIC;
use crate::replay::{Divergence, Limits, ReadError, Scan, Status};
pub use error::DiffError;
use lines::Lines;
pub use report::{Diff, DiffCause};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Finds the first tick at which two replays, traces or [desync reports](crate::replay::DesyncReport)
/// differ. The two may be of different kinds, and only a replay has to be one of `G`.
///
/// Two replays are compared as they were recorded, even where they diverge from this build's
/// simulation, as a desynced peer's does. It streams, so its memory does not grow with either.
///
/// # Errors
///
/// If either cannot be read, is damaged, or is none of the three kinds.
pub fn diff<G: Game>(a: impl Read, b: impl Read, limits: Limits) -> Result<Diff, DiffError> {
    let mut a = Account::<G>::open(a, limits).map_err(DiffError::A)?;
    let mut b = Account::<G>::open(b, limits).map_err(DiffError::B)?;
    let diff = match (&mut a, &mut b) {
        (Account::Replay(a), Account::Replay(b)) => replays::compare(a, b),
        (a, b) => lines::compare(a.lines(), b.lines()),
    };
    let notes = [a.finish("A").map_err(DiffError::A)?, b.finish("B").map_err(DiffError::B)?];
    let mut diff = diff?;
    diff.notes.extend(notes.into_iter().flatten());
    Ok(diff)
}

enum Account<'a, G: Game> {
    Replay(Box<Scan<G, Box<dyn Read + 'a>>>),
    Json(Box<dyn BufRead + 'a>),
}

impl<'a, G: Game> Account<'a, G> {
    fn open(mut source: impl Read + 'a, limits: Limits) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        source.by_ref().take(BYTE_ORDER_MARK.len() as u64).read_to_end(&mut start)?;
        if matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            let reason = "it is UTF-16 text, as PowerShell's `>` writes; save it as UTF-8";
            return Err(ReadError::corrupt(0, reason));
        }
        let is_replay = start.first() == MAGIC.first();
        if start == BYTE_ORDER_MARK {
            start.clear();
        }
        let source = Cursor::new(start).chain(source);
        Ok(if is_replay {
            Self::Replay(Box::new(Scan::open(Box::new(source) as Box<dyn Read>, limits)?))
        } else {
            Self::Json(Box::new(BufReader::new(source)))
        })
    }

    fn lines(&mut self) -> Lines<'_> {
        match self {
            Self::Replay(scan) => lines::of_replay(scan),
            Self::Json(source) => lines::of_json(source),
        }
    }

    /// Checks the rest of a replay, and gives a note if it diverges.
    fn finish(self, name: &str) -> Result<Option<String>, ReadError> {
        let Self::Replay(scan) = self else { return Ok(None) };
        let verdict = scan.finish()?;
        let problem = verdict.reason.unwrap_or_default();
        match verdict.status {
            Status::Corrupt => Err(ReadError::corrupt(0, problem)),
            Status::Unsupported => Err(ReadError::unsupported(0, problem)),
            Status::OverLimit => Err(ReadError::over_limit(0, problem)),
            _ => Ok(verdict.divergence.map(|Divergence { tick, .. }| {
                format!("{name} diverges from this build's simulation at tick {tick}")
            })),
        }
    }
}
