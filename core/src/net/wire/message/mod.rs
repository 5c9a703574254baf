//! All that peers say to each other. Any message may be lost, so each is repeated until it has had
//! its effect. Decoding checks a message's form; its receiver checks what it says.

mod voting;

use serde::{Deserialize, Serialize};

use super::set::Set;
use crate::game::{Game, GameInput, Tick, Version};
use crate::net::transport::Address;
pub(crate) use voting::{Ballot, Member, Roster, Standing, Vote};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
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

pub(crate) type Cookie = [u8; 8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(crate) cookie: Cookie,
    pub(crate) build: Build,
    /// `None` from a spectator.
    pub(crate) wish: Option<Wish>,
}

/// What two programs must share to play together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub(crate) game: String,
    pub(crate) versions: Vec<Version>,
    pub(crate) input_bytes: u8,
}

impl Build {
    pub(crate) fn of<G: Game>() -> Self {
        let input_bytes = G::Input::BYTES as u8;
        Self { game: G::ID.to_owned(), versions: G::VERSIONS.to_vec(), input_bytes }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Wish {
    /// One for each of the guest's players.
    pub(crate) choices: Vec<Vec<u8>>,
    pub(crate) first_slot: Option<u8>,
    pub(crate) has_game: bool,
    /// The slots that it is ready to take now, in a match that is under way.
    pub(crate) claim: Set,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Denial {
    Build(Build),
    Full,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Announcement {
    pub(crate) roster: Roster,
    /// By member; the sender does not know its own.
    pub(crate) addresses: Vec<Option<Address>>,
    pub(crate) committed: Tick,
}

/// Asks for the pieces that start at these offsets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fetch {
    pub(crate) blob: Blob,
    /// The sender has all bytes before this one.
    pub(crate) received: u32,
    pub(crate) offsets: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub(crate) blob: Blob,
    pub(crate) offset: u32,
    /// The size of the whole, so far.
    pub(crate) total: u32,
    pub(crate) bytes: Vec<u8>,
}

/// Something that may be larger than a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Blob {
    /// The replay so far. It is the same, byte for byte, on every peer.
    Stream,
    /// After a desync: the fingerprints of the last ticks.
    Fingerprints,
    /// After a desync: one encoded state.
    State(Tick),
}

/// A hash of every checksum up to a tick, so that a desync cannot heal unseen.
pub(crate) type Fingerprint = [u8; 8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) round: u32,
    /// The sender's newest tick.
    pub(crate) tick: Tick,
    /// How far that is past the last tick that the receiver reported.
    pub(crate) advantage: i16,
    /// The sender has simulated up to here with everyone's real inputs.
    pub(crate) confirmed: Tick,
    /// The sender knows that all members have.
    pub(crate) committed: Tick,
    pub(crate) fingerprint: Fingerprint,
    /// The members that the sender cannot play with.
    pub(crate) unheard: Set,
    /// The sender has cast no vote in this round and never will, so majorities leave it out.
    pub(crate) goodbye: bool,
    pub(crate) clock_ms: u16,
    /// The receiver's last `clock_ms`, plus the time since it arrived.
    pub(crate) echo_ms: Option<u16>,
    /// The sender holds the receiver's inputs up to here.
    pub(crate) received: Tick,
    /// The sender's own inputs that follow this tick, as runs.
    pub(crate) inputs_after: Tick,
    pub(crate) inputs: Vec<u8>,
}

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

/// The size of the largest of [`MatchOptions::with_choices`](crate::net::MatchOptions::with_choices).
pub const MAX_CHOICE_BYTES: usize = 64;
