//! What a peer keeps through every phase of a match.

use std::time::Duration;

use super::end::End;
use super::options::{MatchOptions, StartError};
use super::stats::Stats;
use crate::net::membership::liveness::lag_behind;
use crate::net::transport::Transport;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::Roster;
use crate::net::wire::set::Set;
use crate::net::wire::vitals::Lag;
use crate::replay::DesyncReport;

/// A last goodbye is not answered, so it goes out this often.
pub(crate) const GOODBYE_COPIES: usize = 3;

pub(crate) struct Local {
    pub(crate) options: MatchOptions,
    pub(crate) endpoint: Endpoint,
    pub(crate) stats: Stats,
    /// The slots that we have or had, and those that we want.
    pub(crate) slots: Vec<usize>,
    pub(crate) seating: Seating,
    pub(crate) is_in_room: bool,
    pub(crate) desyncs: Vec<DesyncReport>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seating {
    Watch,
    /// Whichever the options ask for.
    Any,
    Exactly(Set),
}

/// The phase that follows.
pub(crate) enum Next {
    /// Play in this round, whose starting tick is committed.
    Play(Roster),
    /// We are out of this round, or soon will be.
    Follow(Roster),
    End(End),
}

impl Local {
    pub(crate) fn new(
        transport: impl Transport,
        options: MatchOptions,
        seating: Seating,
    ) -> Result<Self, StartError> {
        let mut entropy = [0; 32];
        match options.seed {
            Some(seed) => entropy[..8].copy_from_slice(&seed.to_le_bytes()),
            None => getrandom::getrandom(&mut entropy)
                .map_err(|error| StartError::NoRandomness { reason: error.to_string() })?,
        }
        Ok(Self::on(
            Endpoint::new(Box::new(transport), options.key.clone(), entropy),
            options,
            seating,
        ))
    }

    pub(crate) fn on(endpoint: Endpoint, options: MatchOptions, seating: Seating) -> Self {
        let stats = Stats { input_delay: options.input_delay, ..Stats::default() };
        Self {
            options,
            endpoint,
            stats,
            slots: Vec::new(),
            seating,
            is_in_room: false,
            desyncs: Vec::new(),
        }
    }

    pub(crate) fn now(&self) -> Duration {
        self.endpoint.now()
    }

    pub(crate) fn take_slots(&mut self, slots: Set) {
        self.slots.clear();
        self.slots.extend(slots.iter());
    }

    pub(crate) fn lag_behind(&self, id: PeerId) -> Lag {
        lag_behind(&self.endpoint, id, self.options.silence_timeout)
    }
}
