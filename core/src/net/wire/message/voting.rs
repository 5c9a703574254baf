//! Rosters, and the votes that agree on them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::game::Tick;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::set::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) id: PeerId,
    pub(crate) slots: Set,
    /// The round in which it came in.
    pub(crate) since: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub(crate) number: u32,
    /// The last tick of the round before.
    pub(crate) start: Tick,
    /// Members that are new in this round hold nothing up to here, so nobody waits for them.
    pub(crate) idle_until: Tick,
    /// The host's limit on the length of the match.
    pub(crate) last_tick: Tick,
    /// Those who have been in longest come first.
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Ballot {
    pub(crate) attempt: u32,
    pub(crate) candidate: Reverse<u8>,
}

impl Ballot {
    pub(crate) fn candidate(self) -> usize {
        self.candidate.0.into()
    }
}

/// Where a member stands when it promises.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) confirmed: Tick,
    pub(crate) tick: Tick,
    pub(crate) unheard: Set,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Vote {
    Prepare(Ballot),
    Promise(Ballot, Standing, Option<(Ballot, Roster)>),
    Accept(Ballot, Roster),
    Accepted(Ballot),
    /// The sender has promised this higher ballot.
    Outbid(Ballot),
}
