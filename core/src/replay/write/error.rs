use std::io;

use crate::game::Tick;

/// Why something could not be recorded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum RecordError {
    /// Writing failed. The replay stays unfinished, and the recorder writes no more.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There were `given` inputs for `tick`, and not one for each of the `players`.
    #[error("tick {tick} has {given} inputs for {players} players")]
    #[non_exhaustive]
    InputCount { tick: Tick, given: usize, players: usize },
    /// The input of `slot` for `tick` changes when it is written and read back, so the replay would
    /// not verify.
    #[error("player {slot}'s input for tick {tick} does not survive `write` and `read`")]
    #[non_exhaustive]
    LossyInput { tick: Tick, slot: usize },
    /// A name or choice was given for a `slot` that is not among the `players`.
    #[error("there is no player {slot}; the {players} players count from 0")]
    #[non_exhaustive]
    NoSuchSlot { slot: usize, players: usize },
    /// The match was over at `tick`, or that is the highest tick there is.
    #[error("the match was over at tick {tick}; no later tick can be recorded")]
    #[non_exhaustive]
    AlreadyOver { tick: Tick },
    /// The ending was [`MatchOver`](crate::replay::Ending::MatchOver), but the game says otherwise at `tick`.
    #[error("the match is not over at tick {tick}")]
    #[non_exhaustive]
    NotOver { tick: Tick },
    /// The final state is not the one that was recorded for `tick`.
    #[error("the final state is not the one recorded for tick {tick}")]
    #[non_exhaustive]
    WrongState { tick: Tick },
    /// The outcome at `tick` has no JSON form, for this `reason`.
    #[error("the outcome at tick {tick} cannot be stored as JSON: {reason}")]
    #[non_exhaustive]
    Outcome { tick: Tick, reason: String },
}
