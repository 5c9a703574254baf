use std::{fmt, io};

use serde::{Serialize, Serializer};

use crate::replay::ReadError;

/// What a replay turned out to be. Where several of the first eight apply, the later one is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It runs from tick 0 to a proper end, and the simulation bears out all of it.
    Ok,
    /// It is right as far as it goes, but has no end: it was cut off, or is still being written.
    Unfinished,
    /// It starts in the middle of a match, from a state that nothing vouches for.
    Partial,
    /// Its inputs do not lead to the states or the outcome that it recorded.
    Diverged,
    /// Its bytes are damaged, or are not a replay.
    Corrupt,
    /// It was made on other content than was [required](crate::replay::VerifyOptions::digest).
    WrongLevel,
    /// It belongs to another game, or needs a newer format or newer rules.
    Unsupported,
    /// It is larger or more costly than the [`Limits`](crate::replay::Limits) or the game allow.
    OverLimit,
    /// Its game was [refused](super::verify_if) before any tick was simulated.
    WrongSetup,
    /// It would be ok, but the match was [required](super::VerifyOptions::match_over) to be over.
    NotOver,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Unfinished => "unfinished",
            Self::Partial => "partial",
            Self::Diverged => "diverged",
            Self::Corrupt => "corrupt",
            Self::WrongLevel => "wrong_level",
            Self::Unsupported => "unsupported",
            Self::OverLimit => "over_limit",
            Self::WrongSetup => "wrong_setup",
            Self::NotOver => "not_over",
        })
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The status and reason for a fault in the replay. A failure of the source is no verdict.
pub(super) fn classify(error: ReadError) -> io::Result<(Status, String)> {
    match error {
        ReadError::Io(error) => Err(error),
        ReadError::Corrupt(fault) => Ok((Status::Corrupt, fault.to_string())),
        ReadError::Unsupported(fault) => Ok((Status::Unsupported, fault.to_string())),
        ReadError::OverLimit(fault) => Ok((Status::OverLimit, fault.to_string())),
    }
}
