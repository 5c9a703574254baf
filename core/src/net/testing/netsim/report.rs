use std::time::Duration;

use super::incident::Incident;
use crate::game::{Checksum, Tick};
use crate::net::session::end::End;
use crate::net::session::stats::Stats;
use crate::replay::DesyncReport;

/// How a [`NetSim`](crate::net::NetSim) went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetSimReport {
    /// Whether no peer found a desync, and all committed the same ticks as far as each got. A
    /// peer that went on without a majority is not held to the others.
    pub in_sync: bool,
    /// The last tick that any peer committed.
    pub ticks: Tick,
    /// The simulated time, with the lobby and the goodbyes.
    pub duration: Duration,
    /// The players' peers in the order of their slots, then rejoiners and spectators as they came.
    pub peers: Vec<PeerReport>,
    /// The planned incidents that came about, in that order. The match ended before any others.
    pub incidents: Vec<(Tick, Incident)>,
}

/// One program's part in a simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PeerReport {
    /// Its players; a spectator has none.
    pub slots: Vec<usize>,
    /// Why it ended, or `None` if it was made to crash.
    pub end: Option<End>,
    /// Its last committed tick.
    pub ticks: Tick,
    /// The checksum there, if it got as far as having the game.
    pub checksum: Option<Checksum>,
    /// How long it was a member of the match, with its goodbye.
    pub played: Duration,
    /// How the network treated it.
    pub stats: Stats,
    /// The desyncs that it was party to, whether or not it played on.
    pub desyncs: Vec<DesyncReport>,
    /// The first tick that it had from a side without a majority.
    pub no_majority_from: Option<Tick>,
    /// What it recorded: nothing before its first tick, and an unfinished replay after a crash.
    pub replay: Vec<u8>,
}
