use std::time::Duration;

use serde::Serialize;

use crate::game::Tick;
use crate::net::transport::Route;
use crate::net::wire::traffic::{Rejected, Traffic};

/// How the network has treated one peer so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// How many wrong predictions were corrected.
    pub rollbacks: u64,
    /// Entry `n` counts the rollbacks that undid `n` ticks.
    pub rollback_depths: Vec<u64>,
    /// How many ticks the latest rollback undid.
    pub last_rollback_depth: Tick,
    /// How many ticks were due while the match could not advance.
    pub stalled_ticks: u64,
    /// One for each change of players that this peer played through.
    pub pauses: Vec<Pause>,
    /// One for each other peer that is playing now.
    pub links: Vec<LinkStats>,
    /// Datagrams sent to anyone.
    pub datagrams_sent: u64,
    /// Their bytes, without the transport's own headers.
    pub bytes_sent: u64,
    /// Datagrams received from anyone, rejected or not.
    pub datagrams_received: u64,
    /// Their bytes.
    pub bytes_received: u64,
    /// The datagrams that were rejected.
    pub rejected: Rejected,
}

/// The link to one other peer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LinkStats {
    /// Its players.
    pub slots: Vec<usize>,
    /// The smoothed round trip, which includes the wait for each side's next update.
    pub ping: Duration,
    /// How datagrams reach it.
    pub route: Route,
    /// The bytes sent to it.
    pub bytes_sent: u64,
}

/// What one change of players cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pause {
    /// The last tick with the old players.
    pub tick: Tick,
    /// Whether someone came in.
    pub is_join: bool,
    /// The ticks stalled between noticing the need and playing on with the new players.
    pub stalled_ticks: u64,
}

impl Stats {
    /// The worst round trip to another player; zero if there is none.
    pub fn ping(&self) -> Duration {
        self.links.iter().map(|link| link.ping).max().unwrap_or_default()
    }

    /// How many ticks were simulated again.
    pub fn resimulated_ticks(&self) -> u64 {
        (0..).zip(&self.rollback_depths).map(|(depth, count)| depth * count).sum()
    }

    pub(crate) fn count_rollback(&mut self, depth: Tick) {
        if depth > 0 {
            let index = depth as usize;
            self.rollback_depths.resize(self.rollback_depths.len().max(index + 1), 0);
            self.rollback_depths[index] += 1;
            self.rollbacks += 1;
            self.last_rollback_depth = depth;
        }
    }

    pub(crate) fn take_traffic(&mut self, traffic: Traffic) {
        (self.datagrams_sent, self.bytes_sent) = (traffic.datagrams_sent, traffic.bytes_sent);
        self.datagrams_received = traffic.datagrams_received;
        (self.bytes_received, self.rejected) = (traffic.bytes_received, traffic.rejected);
    }
}
