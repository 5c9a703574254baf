//! What the members of a room say to each other, apart from their matches.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::blobs::Piece;
use super::entrant::Entrant;
use super::guests::{Build, Denial};
use super::voting::Roster;
use crate::game::Tick;
use crate::net::transport::Address;
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::net::wire::set::Set;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum RoomMessage {
    /// From a member to its host, or from a newcomer to anyone.
    Presence(Presence),
    /// From a host, to all that it knows of; and from anyone to a caller who has the wrong one.
    Host(Authority),
    /// From the host, until the member says that it has that version.
    Sheet {
        version: u32,
        piece: Piece,
    },
    Refused(Denial),
    Mail(Mail),
    Farewell,
}

/// A claim to host. The greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Authority {
    /// It rises when a member that has taken over gets its first follower. So one that is merely cut
    /// off, and thinks itself alone, yields when it is back.
    pub(crate) term: u32,
    pub(crate) is_followed: bool,
    pub(crate) rank: Reverse<u32>,
    pub(crate) id: PeerId,
}

/// All that a member asks for and has. The host makes its sheet from these alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Presence {
    /// It rises with each change, so that a late copy undoes none.
    pub(crate) serial: u32,
    pub(crate) build: Build,
    /// Its place in the order of coming, and its slots, once a host has given it any.
    pub(crate) rank: Option<u32>,
    pub(crate) slots: Set,
    pub(crate) players: Vec<Entrant>,
    pub(crate) wants_seat: bool,
    pub(crate) first_slot: Option<u8>,
    /// The setup that it is ready for.
    pub(crate) ready_for: Option<u32>,
    /// The match whose game it has, and whether it has a seat in that now.
    pub(crate) loaded: Option<MatchId>,
    pub(crate) is_playing: bool,
    /// The version of this host's sheet that it has.
    pub(crate) version: u32,
}

/// The room as its host has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub(crate) version: u32,
    pub(crate) rules: RoomRules,
    pub(crate) last_tick: Tick,
    pub(crate) is_locked: bool,
    pub(crate) banned: Vec<PeerId>,
    /// It changes with the game and the rules, which clears readiness.
    pub(crate) setup: u32,
    /// The checksum of the stream's header, which spares a member fetching the same game again.
    pub(crate) game: [u8; 8],
    pub(crate) slots: u8,
    /// The match that is under way or comes next, and how many came before it.
    pub(crate) match_id: MatchId,
    pub(crate) played: u32,
    pub(crate) stage: RoomStage,
    pub(crate) next_rank: u32,
    /// By rank.
    pub(crate) rows: Vec<Row>,
    /// Where the members are, and those who have lately fallen silent, so that all can find each
    /// other without the host.
    pub(crate) addresses: Vec<(PeerId, Address)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomRules {
    pub(crate) start: Start,
    pub(crate) min_players: u8,
    pub(crate) countdown_ms: u32,
    pub(crate) longest_pause_ms: u32,
    pub(crate) matches: Option<u32>,
}

/// When a room's match starts, unless its host [says so](crate::net::Room::start) sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start {
    /// Once there are players enough, all are ready, and nothing has changed for the countdown.
    WhenReady,
    /// The first match starts as soon as every seat is taken. Later ones also wait until all are
    /// ready.
    WhenFull,
    /// Only when the host says so.
    ByHost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RoomStage {
    Lobby,
    /// It began with this version of the sheet, as did the other two.
    Countdown(u32),
    /// Every player must acknowledge this, so that no match starts with one who has died.
    RollCall(u32),
    Playing(u32, Roster),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) id: PeerId,
    pub(crate) rank: u32,
    /// It joined as a `Match`, knows of no room, and stays for one match.
    pub(crate) is_plain: bool,
    pub(crate) slots: Set,
    pub(crate) players: Vec<Entrant>,
    pub(crate) is_ready: bool,
    pub(crate) ping_ms: u16,
}

/// Some of the sender's messages that the receiver has not acknowledged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mail {
    /// The sender has the receiver's messages before this one.
    pub(crate) received: u32,
    /// The oldest that the sender still has, and how many follow that before `parcels`.
    pub(crate) first: u32,
    pub(crate) skipped: u8,
    pub(crate) parcels: Vec<Parcel>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parcel {
    pub(crate) is_private: bool,
    pub(crate) bytes: Vec<u8>,
}
