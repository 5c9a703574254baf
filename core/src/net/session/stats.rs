use std::fmt;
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
    /// Each time that the match went on without this peer, though it had not left.
    pub dropouts: Vec<Dropout>,
    /// The input delay that is in force.
    pub input_delay: Tick,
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
    /// The bytes that it passed on between two other peers.
    pub bytes_forwarded: u64,
    /// The bytes that it sent to other players while both played, and the time of that, summed over
    /// the players.
    #[serde(skip)]
    pub(crate) link_bytes: u64,
    #[serde(skip)]
    pub(crate) link_time: Duration,
    /// The datagrams that were rejected.
    pub rejected: Rejected,
}

/// The link to one other peer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LinkStats {
    /// Its players.
    pub slots: Vec<usize>,
    /// The recent round trip, which includes the wait for each side's next update.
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

/// A time that the match went on without this peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dropout {
    /// Its last committed tick before that.
    pub tick: Tick,
    /// Why.
    pub cause: DropCause,
}

/// Why a peer was dropped. It displays as a line for the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DropCause {
    /// The others could not hear it, or it them.
    Unreachable,
    /// Its machine did not run often enough.
    TooSlow,
    /// Its state differed from that of the others, who agree with each other.
    Outvoted,
}

impl fmt::Display for DropCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreachable => "the other players lost contact with this machine",
            Self::TooSlow => "this machine could not keep up",
            Self::Outvoted => "this machine's state differs from that of the other players",
        })
    }
}

impl Stats {
    /// What this peer sends to each other player, on average.
    pub fn bytes_per_second(&self) -> u64 {
        (self.link_bytes * 1000).checked_div(self.link_time.as_millis() as u64).unwrap_or(0)
    }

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
        (self.datagrams_received, self.bytes_forwarded) =
            (traffic.datagrams_received, traffic.forwarded_bytes);
        (self.bytes_received, self.rejected) = (traffic.bytes_received, traffic.rejected);
    }
}
