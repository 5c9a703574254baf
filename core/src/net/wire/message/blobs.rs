//! Messages for what may be larger than a datagram.

use serde::{Deserialize, Serialize};

use crate::game::{Checksum, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Blob {
    /// The start of the stream, which holds the game.
    Header,
    /// The replay so far. It is the same, byte for byte, on every peer.
    Stream,
    /// The same bytes, for a peer that began at a snapshot and is in no hurry.
    Past,
    /// All that it takes to go on from this tick.
    Snapshot(Tick),
    /// After a desync: the fingerprints of the last ticks.
    Fingerprints,
    /// After a desync: one encoded state.
    State(Tick),
    /// A room as its host has it.
    Sheet,
}

/// What a player has for a guest to fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) header_bytes: u32,
    /// The players agree on the stream up to here.
    pub(crate) tick: Tick,
    pub(crate) stream_bytes: u32,
    pub(crate) snapshot: Option<SnapshotOffer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SnapshotOffer {
    pub(crate) tick: Tick,
    /// Where the stream goes on after it.
    pub(crate) offset: u32,
    pub(crate) bytes: u32,
    pub(crate) checksum: [u8; 8],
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

pub(crate) fn blob_checksum(bytes: &[u8]) -> [u8; 8] {
    Checksum::of_bytes(bytes).to_bits().to_le_bytes()
}
