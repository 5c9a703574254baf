//! Why a server or a room is out of reach.

use crate::RoomCode;
use crate::protocol::{Entry, Refusal};

/// A text is not the URL of a room server.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{url:?} is not a server's URL, like ws://127.0.0.1:7878 or wss://example.org")]
pub struct UrlError {
    pub(super) url: String,
}

/// Why a room was not entered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum EnterError {
    /// No room server answered at `url`, for this `reason`.
    #[error("cannot reach a room server at {url}: {reason}")]
    #[non_exhaustive]
    Unreachable { url: String, reason: String },
    /// Nobody is in a room with this `code`.
    #[error("there is no room {code}: check the code, and that the host is still there")]
    #[non_exhaustive]
    NoSuchRoom { code: RoomCode },
    /// Another room has this `code`.
    #[error("the room {code} is already open")]
    #[non_exhaustive]
    CodeTaken { code: RoomCode },
    /// The room has as many members as it may.
    #[error("the room is full")]
    RoomFull,
    /// The server has as many rooms as it may.
    #[error("the server is full; try again later")]
    ServerFull,
    /// This address has named too many codes that were not in use.
    #[error("too many codes were tried from this address; wait a few seconds")]
    TooManyTries,
    /// The system gave no random numbers or no thread, for this `reason`.
    #[error("cannot go online: {reason}")]
    #[non_exhaustive]
    System { reason: String },
}

impl EnterError {
    /// `None` if the refusal makes no sense for the entry.
    pub(super) fn of_refusal(refusal: Refusal, entry: Entry) -> Option<Self> {
        match (refusal, entry) {
            (Refusal::NoSuchRoom, Entry::Join(code)) => Some(Self::NoSuchRoom { code }),
            (Refusal::CodeTaken, Entry::Open(Some(code))) => Some(Self::CodeTaken { code }),
            (Refusal::NoSuchRoom | Refusal::CodeTaken, _) => None,
            (Refusal::RoomFull, _) => Some(Self::RoomFull),
            (Refusal::ServerFull, _) => Some(Self::ServerFull),
            (Refusal::TooManyTries, _) => Some(Self::TooManyTries),
        }
    }
}
