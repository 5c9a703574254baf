//! What a peer is doing, and why it stopped.

#![allow(missing_docs, reason = "each variant explains its fields")]

use std::fmt;
use std::time::Duration;

use crate::game::{Game, Tick};
use crate::net::play::simulation::Simulation;
use crate::net::stream::error::FeedError;
use crate::net::transport::Address;
use crate::net::wire::envelope::PROTOCOL;
use crate::net::wire::message::{Build, Denial};
use crate::replay::{DesyncReport, Ending};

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

/// Why a peer was not let in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The keys differ.
    Key,
    /// The match speaks version `theirs` of the network protocol.
    #[non_exhaustive]
    Protocol { theirs: u8 },
    /// The match is of the game `theirs`, and not `ours`.
    #[non_exhaustive]
    Game { theirs: String, ours: String },
    /// The match runs the versions `theirs` of this game, and not `ours`.
    #[non_exhaustive]
    Version { theirs: String, ours: String },
    /// The slots, or the spectators' places, are taken.
    Full,
    /// The host has locked the room.
    Locked,
    /// The host has put this peer out of the room.
    Kicked,
    /// The game does not allow a player's choice, for this `reason`. It is the host's text.
    #[non_exhaustive]
    Choice { reason: String },
}

impl Status {
    /// Whether this peer has a seat in a match that is under way, so that its inputs count.
    pub fn is_playing(self) -> bool {
        matches!(self, Self::Playing | Self::CarryingOn | Self::Stalled)
    }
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

impl Refusal {
    pub(crate) fn of_protocol(theirs: u8) -> Self {
        if theirs == PROTOCOL { Self::Key } else { Self::Protocol { theirs } }
    }

    pub(crate) fn of_denial<G: Game>(denial: Denial) -> Self {
        match denial {
            Denial::Build(theirs) => Self::of_builds(theirs, Build::of::<G>()),
            Denial::Full => Self::Full,
            Denial::Locked => Self::Locked,
            Denial::Kicked => Self::Kicked,
            Denial::Choice(reason) => Self::Choice { reason },
        }
    }

    fn of_builds(theirs: Build, ours: Build) -> Self {
        let versions = |build: &Build| {
            let rules = build.versions.iter().map(|version| format!("{version}, "));
            format!("{}{}-byte inputs", rules.collect::<String>(), build.input_bytes)
        };
        if theirs.game == ours.game {
            Self::Version { theirs: versions(&theirs), ours: versions(&ours) }
        } else {
            Self::Game { theirs: theirs.game, ours: ours.game }
        }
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

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key => f.write_str("the match has a different key"),
            Self::Protocol { theirs } => {
                write!(
                    f,
                    "the match speaks network protocol {theirs}; this build speaks {PROTOCOL}"
                )
            }
            Self::Game { theirs, ours } => {
                write!(f, "the match is of the game {theirs:?}; this build runs {ours:?}")
            }
            Self::Version { theirs, ours } => {
                write!(f, "the match runs {theirs}; this build runs {ours}")
            }
            Self::Full => f.write_str("the match has no free place"),
            Self::Locked => f.write_str("the room is locked"),
            Self::Kicked => f.write_str("the host has put you out of the room"),
            Self::Choice { reason } => f.write_str(&reason.replace(char::is_control, "?")),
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
