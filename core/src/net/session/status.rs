#![allow(missing_docs, reason = "each variant explains its fields")]

use std::fmt;
use std::time::Duration;

/// What a [`Match`](crate::net::Match) is doing. It displays as a short line for the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Calling a peer that has not answered yet.
    Connecting,
    /// Before tick 0, with this many players `missing`; with none, some are still loading.
    #[non_exhaustive]
    Waiting { missing: usize },
    /// Fetching the game, of which this many `percent` have come.
    #[non_exhaustive]
    Loading { percent: u8 },
    /// Simulating what it missed, or waiting for its seat. The events are old, so mute them.
    CatchingUp,
    /// Playing.
    Playing,
    /// Playing without a majority of the players, as it was
    /// [told to](crate::net::MatchOptions::with_carry_on).
    CarryingOn,
    /// The player in slot `by` has [paused](crate::net::Match::pause) the match, which goes on by
    /// itself after the time that is `left`. A spectator does not know that time.
    #[non_exhaustive]
    Paused { by: usize, left: Option<Duration> },
    /// This machine cannot keep up, so the match goes on without it until it can.
    TooSlow,
    /// Waiting for other players' inputs.
    Stalled,
    /// Following the match as a spectator.
    Watching,
    /// Telling the others that it is done, which takes a moment.
    Closing,
    /// Done; see [`Match::end`](crate::net::Match::end).
    Ended,
}

impl Status {
    /// Whether this peer has a seat in a match that is under way, so that its inputs count.
    pub fn is_playing(self) -> bool {
        matches!(self, Self::Playing | Self::CarryingOn | Self::Stalled)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connecting => f.write_str("connecting"),
            Self::Waiting { missing: 0 } => f.write_str("waiting for everyone to load"),
            Self::Waiting { missing: 1 } => f.write_str("waiting for 1 more player"),
            Self::Waiting { missing } => write!(f, "waiting for {missing} more players"),
            Self::Loading { percent } => write!(f, "loading, {percent}%"),
            Self::CatchingUp => f.write_str("catching up"),
            Self::Playing => f.write_str("playing"),
            Self::CarryingOn => f.write_str("playing on without a majority"),
            Self::Paused { by, .. } => write!(f, "paused by player {by}"),
            Self::TooSlow => f.write_str("this machine cannot keep up; it will rejoin when it can"),
            Self::Stalled => f.write_str("waiting for the other players"),
            Self::Watching => f.write_str("watching"),
            Self::Closing => f.write_str("closing"),
            Self::Ended => f.write_str("ended"),
        }
    }
}
