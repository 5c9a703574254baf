use std::{fmt, io};

use crate::codec::{DecodeError, DecodeErrorKind};
use crate::replay::value::Plain;

/// Why a replay could not be read, or not to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, which says nothing about the replay.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are damaged, or are not a replay.
    #[error("{0}")]
    Corrupt(Fault),
    /// It belongs to another game, or needs a newer format or newer rules.
    #[error("{0}")]
    Unsupported(Fault),
    /// It is larger or more costly than the [`Limits`](crate::replay::Limits) or the game allow.
    #[error("{0}")]
    OverLimit(Fault),
}

/// What is wrong with a replay's bytes, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    offset: u64,
}

impl Fault {
    /// Where the faulty chunk starts, in bytes from the start of the replay; 0 if the fault is
    /// not one chunk's.
    pub fn offset(&self) -> u64 {
        self.offset
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = Plain(&self.message);
        match self.offset {
            0 => write!(f, "{message}"),
            offset => write!(f, "{message} (at byte {offset})"),
        }
    }
}

impl ReadError {
    pub(in crate::replay) fn corrupt(offset: u64, message: impl Into<String>) -> Self {
        Self::Corrupt(Fault { message: message.into(), offset })
    }

    pub(in crate::replay) fn unsupported(offset: u64, message: String) -> Self {
        Self::Unsupported(Fault { message, offset })
    }

    pub(in crate::replay) fn over_limit(offset: u64, message: String) -> Self {
        Self::OverLimit(Fault { message, offset })
    }

    /// The `part` of the chunk at `offset` did not decode.
    pub(in crate::replay) fn decoding(offset: u64, part: &str, error: &DecodeError) -> Self {
        let message = format!("cannot load {part}: {error}");
        match error.kind() {
            DecodeErrorKind::Invalid => Self::corrupt(offset, message),
            DecodeErrorKind::Unsupported => Self::unsupported(offset, message),
            DecodeErrorKind::OverLimit => Self::over_limit(offset, message),
        }
    }
}
