#![allow(missing_docs, reason = "each variant explains its fields")]

use std::fmt;

use super::refusal::Refusal;
use crate::game::{Game, Tick};
use crate::net::play::simulation::Simulation;
use crate::net::stream::error::FeedError;
use crate::net::transport::Address;
use crate::replay::{DesyncReport, Ending};

/// Why a peer's match ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// The game is over, or the host's last tick was played.
    Finished,
    /// This peer left, or reached a last tick of its own.
    Left,
    /// Everyone that this peer was following left.
    Abandoned,
    /// This peer was not let in.
    Refused(Refusal),
    /// Nothing came from `address`, or from any player known through it.
    #[non_exhaustive]
    NoAnswer { address: Address },
    /// This peer cannot play, because the player in `slot` does not answer it.
    #[non_exhaustive]
    Unreachable { slot: usize },
    /// The host gave up with this many players `missing`.
    #[non_exhaustive]
    LobbyTimedOut { missing: usize },
    /// The host could not build a game from the players' choices, for this `reason`.
    #[non_exhaustive]
    NoGame { reason: String },
    /// This peer cannot reach enough players to go on without risking a fork.
    NoMajority,
    /// The players hear each other, and yet the match does not advance.
    Stalled,
    /// This peer's state differs from another player's, and most do not agree with this one.
    Desynced(Box<DesyncReport>),
    /// At `tick`, this peer's simulation parted from the replay that it was following.
    #[non_exhaustive]
    Diverged { tick: Tick },
    /// The replay that this peer was sent is unusable, for this `reason`.
    #[non_exhaustive]
    Unreadable { reason: String },
    /// Simulating `tick` takes more work than this peer's
    /// [limits](crate::net::MatchOptions::with_limits) allow.
    #[non_exhaustive]
    OverLimit { tick: Tick },
}

impl End {
    /// The end, if no more ticks are to be committed here. `last_tick` is the match's, and this peer
    /// may have set itself an earlier one.
    pub(crate) fn of<G: Game>(simulation: &Simulation<G>, last_tick: Tick) -> Option<Self> {
        if let Some(tick) = simulation.timeline.overspent_at {
            return Some(Self::OverLimit { tick });
        }
        let is_last = simulation.committed() >= last_tick || simulation.is_over();
        simulation.timeline.is_finished().then_some(if is_last {
            Self::Finished
        } else {
            Self::Left
        })
    }

    pub(crate) fn ending(&self, is_over: bool) -> Ending {
        match self {
            Self::Desynced(_) | Self::Diverged { .. } => Ending::Desynced,
            _ if is_over => Ending::MatchOver,
            Self::Finished | Self::Abandoned => Ending::Stopped,
            Self::Left => Ending::Left,
            Self::Refused(_)
            | Self::NoGame { .. }
            | Self::LobbyTimedOut { .. }
            | Self::OverLimit { .. }
            | Self::Unreadable { .. } => Ending::Other,
            Self::NoAnswer { .. } | Self::Unreachable { .. } | Self::NoMajority | Self::Stalled => {
                Ending::ConnectionLost
            }
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("the match is finished"),
            Self::Left => f.write_str("left the match"),
            Self::Abandoned => f.write_str("everyone else has left"),
            Self::Refused(refusal) => write!(f, "refused: {refusal}"),
            Self::NoAnswer { address } => write!(f, "no answer from {address}"),
            Self::Unreachable { slot } => {
                write!(f, "cannot reach player {slot}, directly or through another player")
            }
            Self::LobbyTimedOut { missing } => {
                write!(f, "gave up before tick 0, with {missing} of the players missing")
            }
            Self::NoGame { reason } => write!(f, "cannot build the game: {reason}"),
            Self::NoMajority => f.write_str("lost contact with too many players to go on"),
            Self::Stalled => f.write_str("the match stopped advancing"),
            Self::Desynced(report) => report.fmt(f),
            Self::Diverged { tick } => {
                write!(f, "at tick {tick}, the state here differs from the players'")
            }
            Self::Unreadable { reason } => write!(f, "cannot follow the match: {reason}"),
            Self::OverLimit { tick } => write!(f, "tick {tick} takes more work than is allowed"),
        }
    }
}

impl From<FeedError> for End {
    fn from(error: FeedError) -> Self {
        match error {
            FeedError::Diverged { tick } => Self::Diverged { tick },
            FeedError::Unreadable { reason } => Self::Unreadable { reason },
        }
    }
}
