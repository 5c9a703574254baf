//! The first difference between two accounts of a match.

mod lines;
mod replays;
mod report;

use std::io::{BufRead, BufReader, Cursor, Read};

use crate::Game;
use crate::replay::format::frame::MAGIC;
use crate::replay::{Limits, ReadError, Replay, Status};
use lines::Lines;
pub use report::{Diff, DiffCause};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Which of the two files given to [`diff`] could not be read, and why.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiffError {
    /// The first.
    #[error("cannot read the first file: {0}")]
    A(ReadError),
    /// The second.
    #[error("cannot read the second file: {0}")]
    B(ReadError),
}

/// Finds the first tick at which two replays, traces or [desync reports](crate::replay::DesyncReport)
/// differ. The two may be of different kinds, and only a replay has to be one of `G`.
///
/// Two replays are compared as they were recorded, even where they diverge from this build's
/// simulation, as a desynced peer's does.
///
/// # Errors
///
/// If either cannot be read, is damaged, or is none of the three kinds.
pub fn diff<G: Game>(a: impl Read, b: impl Read, limits: Limits) -> Result<Diff, DiffError> {
    let mut a = Account::<G>::open(a, limits).map_err(DiffError::A)?;
    let mut b = Account::<G>::open(b, limits).map_err(DiffError::B)?;
    let mut diff = match (&a, &b) {
        (Account::Replay(a), Account::Replay(b)) => replays::compare(a, b),
        _ => lines::compare(a.lines(), b.lines())?,
    };
    diff.notes.extend([a.note("A"), b.note("B")].into_iter().flatten());
    Ok(diff)
}

enum Account<'a, G: Game> {
    Replay(Box<Replay<G>>),
    Json(Box<dyn BufRead + 'a>),
}

impl<'a, G: Game> Account<'a, G> {
    fn open(mut source: impl Read + 'a, limits: Limits) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        source.by_ref().take(BYTE_ORDER_MARK.len() as u64).read_to_end(&mut start)?;
        let is_replay = start.first() == MAGIC.first();
        if start == BYTE_ORDER_MARK {
            start.clear();
        }
        let source = Cursor::new(start).chain(source);
        if !is_replay {
            return Ok(Self::Json(Box::new(BufReader::new(source))));
        }
        let replay = Replay::open(source, limits)?;
        let Some(problem) = replay.info().problem.clone() else {
            return Ok(Self::Replay(Box::new(replay)));
        };
        Err(match replay.verdict().status {
            Status::Unsupported => ReadError::unsupported(0, problem),
            Status::OverLimit => ReadError::over_limit(0, problem),
            _ => ReadError::corrupt(0, problem),
        })
    }

    fn lines(&mut self) -> Lines<'_> {
        match self {
            Self::Replay(replay) => lines::of_replay(replay),
            Self::Json(source) => lines::of_json(source),
        }
    }

    fn note(&self, name: &str) -> Option<String> {
        let Self::Replay(replay) = self else { return None };
        let tick = replay.first_bad_tick()?;
        Some(format!("{name} diverges from this build's simulation at tick {tick}"))
    }
}
