use std::time::Duration;

use foothold::Game;
use foothold::math::Random;
use foothold::net::{Address, Conditions, End, Match, MatchOptions, SimulatedNetwork};

use super::{SECOND, Tap};
use crate::common::Tally;

/// Peers that a test drives itself, at 60 frames a second.
pub(crate) struct Table<G: Game = Tally> {
    pub(crate) network: SimulatedNetwork,
    pub(crate) peers: Vec<Match<G>>,
    /// By peer.
    pub(crate) taps: Vec<Tap>,
    pub(crate) now: Duration,
    /// Past this, the test hangs.
    pub(crate) deadline: Duration,
    random: Random,
}

impl<G: Game<Input = u8>> Table<G> {
    pub(crate) fn new(conditions: Conditions) -> Self {
        Self::seeded(conditions, 1)
    }

    pub(crate) fn seeded(conditions: Conditions, seed: u64) -> Self {
        let (network, random) = (SimulatedNetwork::new(conditions, seed), Random::new(2));
        Self {
            network,
            peers: Vec::new(),
            taps: Vec::new(),
            now: Duration::ZERO,
            deadline: 120 * SECOND,
            random,
        }
    }

    /// A match in which everyone has begun to play.
    pub(crate) fn playing(game: G, conditions: Conditions, options: &MatchOptions) -> Self {
        let (mut table, players) = (Self::new(conditions), game.players());
        table.host(game, options);
        for slot in 1..players {
            table.join(&options.clone().with_slot(slot));
        }
        table.run_until(|table| table.peers.iter().all(|peer| peer.committed_tick() > 0));
        table
    }

    pub(crate) fn tap(&mut self) -> Tap {
        self.taps.push(Tap::on(self.network.transport()));
        self.taps.last().unwrap().clone()
    }

    pub(crate) fn address(&self, peer: usize) -> Address {
        self.taps[peer].address()
    }

    pub(crate) fn host(&mut self, game: G, options: &MatchOptions) {
        let tap = self.tap();
        self.peers.push(Match::host(game, tap, options).unwrap());
    }

    pub(crate) fn join(&mut self, options: &MatchOptions) {
        let tap = self.tap();
        self.peers.push(Match::join(self.address(0), tap, options).unwrap());
    }

    pub(crate) fn watch(&mut self, options: &MatchOptions) {
        let tap = self.tap();
        self.peers.push(Match::watch(self.address(0), tap, options).unwrap());
    }

    pub(crate) fn frame_with(&mut self, mut input: impl FnMut(usize) -> u8) {
        self.now += Duration::from_nanos(16_666_667);
        assert!(self.now < self.deadline, "it hangs: {:?}", self.peers);
        self.network.set_time(self.now);
        for (index, peer) in self.peers.iter_mut().enumerate() {
            let address = self.taps[index].address();
            if let Some(now) = self.network.clock(&address) {
                peer.update(now, &[input(index)]);
            }
        }
    }

    pub(crate) fn frame(&mut self) {
        let inputs = self.random.next_u64().to_le_bytes();
        self.frame_with(|peer| inputs[peer % 8]);
    }

    pub(crate) fn run_for(&mut self, duration: Duration) {
        let end = self.now + duration;
        self.run_until(|table| table.now >= end);
    }

    pub(crate) fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            self.frame();
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.peers.iter().all(|peer| peer.end().is_some())
    }

    pub(crate) fn end_of(&mut self, peer: usize) -> End {
        self.run_until(|table| table.peers[peer].end().is_some());
        self.peers[peer].end().unwrap().clone()
    }

    #[track_caller]
    pub(crate) fn assert_all_finish_alike(&mut self) {
        self.run_until(Self::has_ended);
        for peer in &self.peers {
            assert_eq!(
                (peer.end(), peer.checksum()),
                (Some(&End::Finished), self.peers[0].checksum())
            );
        }
    }
}
