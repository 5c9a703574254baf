//! What a room shows and tells.

#![allow(missing_docs, reason = "each variant explains its fields")]

use std::time::Duration;

use crate::net::transport::Route;

/// One program in a [`Room`](super::Room). A program that starts afresh gets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId(pub(crate) [u8; 8]);

/// What a [`Room`](super::Room) is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomPhase {
    /// Calling a member that has not let us in yet.
    Connecting,
    /// Between matches, or in the lobby while others finish one.
    Lobby,
    /// The match starts when the time that is `left` is up, unless something changes.
    #[non_exhaustive]
    Starting { left: Duration },
    /// Playing or watching the [current](super::Room::current) match.
    Playing,
    /// Done; see [`Room::end`](super::Room::end).
    Ended,
}

/// A program in the room. Every member sees the same, but for `is_me` and `route`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomMember {
    /// Whom to send to, or to kick.
    pub id: MemberId,
    /// That of its first player. It is anyone's text, and may be empty.
    pub name: String,
    /// Its seats; a spectator has none.
    pub slots: Vec<usize>,
    /// Whether it hosts.
    pub is_host: bool,
    /// Whether it is this program.
    pub is_me: bool,
    /// Whether it is ready for the next match.
    pub is_ready: bool,
    /// Its round trip to the host.
    pub ping: Duration,
    /// How we reach it.
    pub route: Route,
}

/// A slot of the game that someone has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// Which.
    pub slot: usize,
    /// The program that the player is at.
    pub member: MemberId,
    /// The player's. It is anyone's text, and may be empty.
    pub name: String,
    /// What the player chose; empty for nothing.
    pub choice: Vec<u8>,
    /// Whether their program is ready.
    pub is_ready: bool,
    /// Whether it hosts.
    pub is_host: bool,
    /// Whether it is this one.
    pub is_me: bool,
    /// Its round trip to the host.
    pub ping: Duration,
}

/// Something that happened in a room's last update.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomEvent {
    /// Another `member`, called `name`, has come, or was there when we did.
    #[non_exhaustive]
    Joined { member: MemberId, name: String },
    /// Another `member`, called `name`, has left, fallen silent or been kicked.
    #[non_exhaustive]
    Left { member: MemberId, name: String },
    /// These `bytes` came `from` the member called `name`, for us alone if it `is_private`. What we
    /// send to all comes to us too.
    #[non_exhaustive]
    Message { from: MemberId, name: String, bytes: Vec<u8>, is_private: bool },
    /// We play or watch a new [current](super::Room::current) match.
    MatchStarted,
    /// Our part in a match is over, and it is now the [previous](super::Room::previous) one.
    MatchEnded,
    /// The host's new game does not allow the choice of our local `player`, for this `reason`, so
    /// they have none now.
    #[non_exhaustive]
    ChoiceRefused { player: usize, reason: String },
}

/// Why a [`Room`](super::Room) did not do what it was asked to. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoomError {
    /// Only the host may.
    #[error("only the host can do that")]
    NotHost,
    /// That is for the lobby.
    #[error("a match is under way")]
    InMatch,
    /// Only this many are `seated`, and a match `needs` more.
    #[error("a match needs {needs} players, and {seated} have a seat")]
    #[non_exhaustive]
    TooFewPlayers { seated: usize, needs: usize },
    /// It is not another member of the room.
    #[error("there is no such member")]
    NoSuchMember,
    /// This program has no such local `player`.
    #[error("there is no local player {player}")]
    #[non_exhaustive]
    NoSuchPlayer { player: usize },
    /// The thing called `what` has this many `bytes`, and may have at `most`.
    #[error("the {what} has {bytes} bytes; the limit is {most}")]
    #[non_exhaustive]
    TooLong { what: &'static str, bytes: usize, most: usize },
    /// The game refuses the choice, for this `reason`.
    #[error("{reason}")]
    #[non_exhaustive]
    Choice { reason: String },
    /// Too many messages have been sent of late, or still wait to be delivered.
    #[error("too many messages; wait a moment")]
    TooManyMessages,
}

impl RoomError {
    pub(crate) fn check_size(what: &'static str, bytes: usize, most: usize) -> Result<(), Self> {
        if bytes <= most { Ok(()) } else { Err(Self::TooLong { what, bytes, most }) }
    }
}
