//! Rosters, and the votes that agree on them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoundId {
    pub(crate) number: u32,
    /// 0, until a round is decided without a majority of the one before. A rival round of that
    /// number may then exist, and this tells them apart.
    pub(crate) branch: u32,
}

/// What the host lays down for the whole match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) last_tick: Tick,
    /// 0 allows no pause.
    pub(crate) longest_pause_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub(crate) id: RoundId,
    /// The last tick of the round before.
    pub(crate) start: Tick,
    /// Members that are new in this round hold nothing up to here, so nobody waits for them.
    pub(crate) idle_until: Tick,
    pub(crate) terms: Terms,
    /// Once a minority has gone on: the first tick that the others may have played differently.
    pub(crate) no_majority_from: Option<Tick>,
    /// Whether that was by choice, and not because the others' programs started afresh.
    pub(crate) has_carried_on: bool,
    /// Those who have been in longest come first.
    pub(crate) members: Vec<Member>,
    /// Who takes which slot with the tick after `start`.
    pub(crate) arrivals: Vec<(u8, Entrant)>,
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
    pub(crate) complete: Tick,
    pub(crate) tick: Tick,
    pub(crate) unheard: Set,
    /// The members that it has lately failed to reach directly.
    pub(crate) failing: Set,
    pub(crate) would_carry_on: bool,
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
