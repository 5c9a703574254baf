//! A match's result, as `--json` prints it.

use foothold::game::Checksum;
use foothold::net::{Dropout, End, Match, Rejected, Route};
use foothold::replay::Ending;
use foothold::{Game, Tick};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Played<O> {
    pub(super) ticks: Tick,
    pub(super) checksum: Option<Checksum>,
    ending: Ending,
    /// For a person.
    end: String,
    outcome: Option<O>,
    pub(super) slots: Vec<usize>,
    rollbacks: u64,
    stalled_ticks: u64,
    rejected: Rejected,
    names: Vec<String>,
    dropouts: Vec<Dropout>,
    pub(super) no_majority_from: Option<Tick>,
    /// The first tick of each desync that this peer was party to.
    desyncs: Vec<Tick>,
    input_delay: Tick,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    routes: Vec<Route>,
}

impl<O> Played<O> {
    pub(super) fn of<G: Game<Outcome = O>>(peer: &Match<G>, room: Option<String>) -> Self {
        let stats = peer.stats();
        Self {
            ticks: peer.committed_tick(),
            checksum: peer.checksum(),
            ending: peer.ending().unwrap_or(Ending::Left),
            end: peer.end().unwrap_or(&End::Left).to_string(),
            outcome: peer
                .game()
                .zip(peer.committed_state())
                .map(|(game, state)| game.outcome(state)),
            slots: peer.local_slots().to_vec(),
            rollbacks: stats.rollbacks,
            stalled_ticks: stats.stalled_ticks,
            rejected: stats.rejected,
            names: peer.names().to_vec(),
            dropouts: stats.dropouts.clone(),
            no_majority_from: peer.no_majority_from(),
            desyncs: peer.desyncs().iter().map(|desync| desync.tick()).collect(),
            input_delay: stats.input_delay,
            room,
            routes: stats.links.iter().map(|link| link.route).collect(),
        }
    }
}
