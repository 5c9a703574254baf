/// Why a datagram changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Unauthentic,
    Replayed,
    Stale,
    Malformed,
}

/// Whether a message was taken.
pub(crate) type Verdict = Result<(), Rejection>;

/// Refuses a message that no honest peer sends.
pub(crate) fn require(condition: bool) -> Verdict {
    if condition { Ok(()) } else { Err(Rejection::Malformed) }
}
