//! What members tell each other on every tick.

use serde::{Deserialize, Serialize};

use super::voting::RoundId;
use crate::game::Tick;
use crate::net::wire::set::Set;

/// A hash of every checksum up to a tick, so that a desync cannot heal unseen.
pub(crate) type Fingerprint = [u8; 8];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) round: RoundId,
    /// The sender's newest tick.
    pub(crate) tick: Tick,
    /// How far that is past the last tick that the receiver reported.
    pub(crate) advantage: i16,
    /// The sender has simulated up to here with everyone's real inputs.
    pub(crate) complete: Tick,
    /// The sender knows that all members have.
    pub(crate) committed: Tick,
    pub(crate) fingerprint: Fingerprint,
    /// The members that the sender cannot play with.
    pub(crate) unheard: Set,
    /// How many it has lately failed to reach directly.
    pub(crate) bad_links: u8,
    /// The sender has cast no vote in this round and never will, so majorities leave it out.
    pub(crate) goodbye: bool,
    /// How far the sender predicts.
    pub(crate) window: u8,
    pub(crate) holds: Holds,
    /// The sender holds the receiver's inputs up to here.
    pub(crate) received: Tick,
    /// The sender's own inputs that follow this tick, as runs.
    pub(crate) inputs_after: Tick,
    pub(crate) inputs: Vec<u8>,
}

/// What a member knows of pauses. Merging these in any order gives the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Holds {
    /// The earliest that is not lifted.
    pub(crate) next: Option<Hold>,
    /// Every hold up to this tick is over.
    pub(crate) lifted: Tick,
}

/// The player in `slot` has asked that nobody play past `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub(crate) tick: Tick,
    pub(crate) slot: u8,
}
