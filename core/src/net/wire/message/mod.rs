//! All that peers say to each other. Any message may be lost, so each is repeated until it has had
//! its effect. Decoding checks a message's form; its receiver checks what it says.

mod blobs;
mod entrant;
mod guests;
mod playing;
mod room;
mod verdict;
mod voting;

use serde::{Deserialize, Serialize};

use super::envelope::PeerId;
use super::set::Set;
use crate::net::transport::Address;
pub(crate) use blobs::{Blob, Fetch, Offer, Piece, SnapshotOffer, blob_checksum};
pub(crate) use entrant::Entrant;
pub use entrant::{MAX_CHOICE_BYTES, MAX_NAME_BYTES};
pub(crate) use guests::{Build, Denial, Hello, Welcome, Wish};
pub(crate) use playing::{Fingerprint, Hold, Holds, Report};
pub use room::Start;
pub(crate) use room::{
    Authority, Mail, Parcel, Presence, RoomMessage, RoomRules, RoomStage, Row, Sheet,
};
pub(crate) use verdict::{Rejection, Verdict, require};
pub(crate) use voting::{Ballot, Member, Roster, RoundId, Standing, Terms, Vote};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// To an unknown address: repeat this to show that you receive there.
    Challenge(Cookie),
    Proof(Cookie),
    /// Five times a second, between peers that need each other.
    Pulse(Pulse),
    /// Where the sender reaches some peers.
    Addresses(Vec<(PeerId, Address)>),
    /// A whole datagram for another peer: on its way to the forwarder, and on from there.
    Forward(Vec<u8>),
    Forwarded(Vec<u8>),

    /// From a guest: who it is and what it wants.
    Hello(Hello),
    /// To a guest.
    Refused(Denial),
    /// To a guest, before the match starts.
    Lobby {
        missing: u8,
        slots: Set,
        has_game: bool,
    },
    /// To a guest, during the match. It answers a hello, so it shows that both directions work.
    Welcome(Welcome),
    /// The sender is leaving, and its replay stream ends after this many bytes.
    Bye {
        stream_bytes: u32,
    },
    Fetch(Fetch),
    Piece(Piece),

    /// Between members, on every tick.
    Report(Report),
    /// Between members, while they agree on the round after `round`.
    Vote {
        round: RoundId,
        vote: Vote,
    },
    /// To anyone who may be in an older round.
    Round(Roster),

    Room(RoomMessage),
}

pub(crate) type Cookie = [u8; 8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pulse {
    pub(crate) clock_ms: u16,
    /// The receiver's last `clock_ms`, plus the time since it arrived.
    pub(crate) echo_ms: Option<u16>,
    pub(crate) awake_ms: u32,
    /// The peers that the sender can forward to.
    pub(crate) reaches: Vec<PeerId>,
}
