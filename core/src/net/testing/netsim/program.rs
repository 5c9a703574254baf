//! One run of one peer's program in a simulation.

use std::time::Duration;

use super::report::PeerReport;
use crate::game::Game;
use crate::net::session::peer::Match;
use crate::net::session::status::Status;
use crate::net::transport::{Address, SimulatedNetwork};
use crate::replay::RecordOptions;
use crate::replay::tape::Tape;

pub(crate) struct Program<G: Game> {
    /// `None` for a spectator.
    pub(crate) seat: Option<usize>,
    pub(crate) address: Address,
    pub(crate) peer: Match<G>,
    pub(crate) has_crashed: bool,
    played: Duration,
    replay: Tape,
}

impl<G: Game> Program<G> {
    pub(crate) fn new(seat: Option<usize>, address: Address, mut peer: Match<G>) -> Self {
        let replay = Tape::default();
        peer.record_to(replay.clone(), &RecordOptions::default());
        Self { seat, address, peer, has_crashed: false, played: Duration::ZERO, replay }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.has_crashed && self.peer.end().is_none()
    }

    pub(crate) fn is_playing(&self) -> bool {
        !self.has_crashed && self.peer.status().is_playing()
    }

    /// Runs one `frame`, if its machine does.
    pub(crate) fn update(
        &mut self,
        network: &SimulatedNetwork,
        frame: Duration,
        bot: &mut impl FnMut(&G, &G::State, usize) -> G::Input,
    ) {
        if self.is_playing() || (self.seat.is_some() && self.peer.status() == Status::Closing) {
            self.played += frame;
        }
        let Some(now) = network.clock(&self.address) else { return };
        let mut inputs = Vec::new();
        if let (true, Some(game), Some(state)) =
            (self.is_playing(), self.peer.game(), self.peer.state())
        {
            inputs.extend(self.peer.local_slots().iter().map(|&slot| bot(game, state, slot)));
        }
        self.peer.update(now, &inputs);
    }

    pub(crate) fn report(&self, slots: Vec<usize>) -> PeerReport {
        PeerReport {
            slots,
            end: self.peer.end().cloned(),
            ticks: self.peer.committed_tick(),
            checksum: self.peer.checksum(),
            played: self.played,
            stats: self.peer.stats().clone(),
            desyncs: self.peer.desyncs().to_vec(),
            no_majority_from: self.peer.no_majority_from(),
            replay: self.replay.take(),
        }
    }
}
