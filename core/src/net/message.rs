//! All that peers say to each other. Any message may be lost, so each is repeated until it has had
//! its effect. Decoding checks a message's form; its receiver checks what it says.

use serde::{Deserialize, Serialize};

use super::Address;
use super::election::Vote;
use super::roster::{Roster, Set};
use crate::game::{Game, GameInput, Tick, Version};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Message {
    /// From a guest: who it is and what it wants.
    Hello(Hello),
    /// To an unknown address: repeat this to show that you receive there.
    Challenge(Cookie),
    /// To a guest.
    Refused(Denial),
    /// To a guest, before the match starts.
    Lobby {
        missing: u8,
        slots: Set,
        has_game: bool,
    },
    /// To anyone who may be in an older round.
    Round(Announcement),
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
        round: u32,
        vote: Vote,
    },
    /// To a guest, during the match. It answers a hello, so it shows that both directions work.
    Welcome(Announcement),
}

pub(super) type Cookie = [u8; 8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) cookie: Cookie,
    pub(super) build: Build,
    /// `None` from a spectator.
    pub(super) wish: Option<Wish>,
}

/// What two programs must share to play together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Build {
    pub(super) game: String,
    pub(super) versions: Vec<Version>,
    pub(super) input_bytes: u8,
}

impl Build {
    pub(super) fn of<G: Game>() -> Self {
        let input_bytes = G::Input::BYTES as u8;
        Self { game: G::ID.to_owned(), versions: G::VERSIONS.to_vec(), input_bytes }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Wish {
    /// One for each of the guest's players.
    pub(super) choices: Vec<Vec<u8>>,
    pub(super) first_slot: Option<u8>,
    pub(super) has_game: bool,
    /// The slots that it is ready to take now, in a match that is under way.
    pub(super) claim: Set,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Denial {
    Build(Build),
    Full,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Announcement {
    pub(super) roster: Roster,
    /// By member; the sender does not know its own.
    pub(super) addresses: Vec<Option<Address>>,
    pub(super) committed: Tick,
}

/// Asks for the pieces that start at these offsets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fetch {
    pub(super) blob: Blob,
    /// The sender has all bytes before this one.
    pub(super) received: u32,
    pub(super) offsets: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) blob: Blob,
    pub(super) offset: u32,
    /// The size of the whole, so far.
    pub(super) total: u32,
    pub(super) bytes: Vec<u8>,
}

/// Something that may be larger than a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Blob {
    /// The replay so far. It is the same, byte for byte, on every peer.
    Stream,
    /// After a desync: the fingerprints of the last ticks.
    Fingerprints,
    /// After a desync: one encoded state.
    State(Tick),
}

/// A hash of every checksum up to a tick, so that a desync cannot heal unseen.
pub(super) type Fingerprint = [u8; 8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) round: u32,
    /// The sender's newest tick.
    pub(super) tick: Tick,
    /// How far that is past the last tick that the receiver reported.
    pub(super) advantage: i16,
    /// The sender has simulated up to here with everyone's real inputs.
    pub(super) confirmed: Tick,
    /// The sender knows that all members have.
    pub(super) committed: Tick,
    pub(super) fingerprint: Fingerprint,
    /// The members that the sender cannot play with.
    pub(super) unheard: Set,
    /// The sender has cast no vote in this round and never will, so majorities leave it out.
    pub(super) goodbye: bool,
    pub(super) clock_ms: u16,
    /// The receiver's last `clock_ms`, plus the time since it arrived.
    pub(super) echo_ms: Option<u16>,
    /// The sender holds the receiver's inputs up to here.
    pub(super) received: Tick,
    /// The sender's own inputs that follow this tick, as runs.
    pub(super) inputs_after: Tick,
    pub(super) inputs: Vec<u8>,
}

/// Why a datagram changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rejection {
    Unauthentic,
    Replayed,
    Stale,
    Malformed,
}

/// Whether a message was taken.
pub(super) type Verdict = Result<(), Rejection>;

/// Refuses a message that no honest peer sends.
pub(super) fn require(condition: bool) -> Verdict {
    if condition { Ok(()) } else { Err(Rejection::Malformed) }
}
