//! What a member and the server say over their WebSocket: JSON in text messages, and a [`Parcel`]
//! for another member in each binary one.

use foothold::net::{Address, MAX_DATAGRAM_BYTES};
use serde::{Deserialize, Serialize};

use crate::RoomCode;

/// It holds the protocol's version, so that one server can speak several.
pub(crate) const PATH: &str = "/v1/rooms";

/// The largest message that a member may send.
pub(crate) const MAX_MESSAGE_BYTES: usize = 4096;

/// A member's secret, which only the server sees.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Ticket(pub(crate) [u8; 16]);

impl Ticket {
    /// A restarted server gives each member its old id with no record of it, and nobody can claim
    /// another's.
    pub(crate) fn member(self) -> MemberId {
        let hash = blake3::derive_key("foothold room member", &self.0);
        MemberId(u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }
}

/// It means the same member to everyone in a room, by any route, so it is also the [`Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MemberId(pub(crate) u64);

impl MemberId {
    pub(crate) fn at(address: &Address) -> Option<Self> {
        Some(Self(u64::from_be_bytes(address.as_bytes().try_into().ok()?)))
    }

    pub(crate) fn address(self) -> Address {
        self.0.into()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    /// The first message.
    Hello { ticket: Ticket, entry: Entry },
    /// A page cannot send the WebSocket's own.
    Ping,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Open(Option<RoomCode>),
    Join(RoomCode),
    /// After a lost connection. It opens the room again if the server has forgotten it.
    Return {
        room: RoomCode,
        rank: u32,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply {
    Welcome(Welcome),
    Refused(Refusal),
    /// Everyone in the room, whenever that changes.
    Members(Vec<MemberId>),
    /// Fresh credentials, long before the last expire.
    Ice(Vec<IceServer>),
    Pong,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) room: RoomCode,
    /// Lower for those who came earlier.
    pub(crate) rank: u32,
    /// Everyone, with the best one for a newcomer to call first.
    pub(crate) members: Vec<MemberId>,
    pub(crate) ice: Vec<IceServer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Refusal {
    NoSuchRoom,
    CodeTaken,
    RoomFull,
    ServerFull,
    TooManyTries,
}

/// A STUN or TURN server, with the field names of a browser's `RTCIceServer`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct IceServer {
    pub(crate) urls: Vec<String>,
    pub(crate) username: String,
    pub(crate) credential: String,
}

/// A kind's byte, 8 of a member's id, and the contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parcel<'a> {
    pub(crate) kind: ParcelKind,
    /// The receiver on the way to the server, which puts the sender in its place.
    pub(crate) member: MemberId,
    pub(crate) contents: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParcelKind {
    Datagram = 0,
    /// A step towards a direct channel.
    Signal = 1,
}

impl<'a> Parcel<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Option<Self> {
        let (&kind, rest) = bytes.split_first()?;
        let (&member, contents) = rest.split_first_chunk()?;
        let kind = match kind {
            0 if contents.len() <= MAX_DATAGRAM_BYTES => ParcelKind::Datagram,
            1 if bytes.len() <= MAX_MESSAGE_BYTES => ParcelKind::Signal,
            _ => return None,
        };
        Some(Self { kind, member: MemberId(u64::from_be_bytes(member)), contents })
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        [&[self.kind as u8][..], &self.member.0.to_be_bytes(), self.contents].concat()
    }
}

pub(crate) fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("no message has a map or a fallible field")
}
