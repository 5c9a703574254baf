use std::sync::{Arc, Mutex};
use std::time::Duration;

use foothold::math::Random;
use foothold::net::{
    Address, Conditions, End, Match, MatchOptions, NetSim, NetSimReport, SimulatedNetwork,
    SimulatedTransport, Transport,
};
use foothold::replay::{Limits, Replay, Status};
use foothold::{Game, Tick};

use crate::common::Tally;

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const FOR_EVER: Duration = Duration::from_secs(1 << 20);

pub(crate) fn link(round_trip_ms: u64, loss_percent: u32) -> Conditions {
    Conditions::default()
        .with_round_trip(Duration::from_millis(round_trip_ms))
        .with_jitter(Duration::from_millis(round_trip_ms / 10))
        .with_loss_percent(loss_percent.into())
}

pub(crate) fn simulation(players: usize, ticks: Tick) -> NetSim<Tally> {
    NetSim::new(Tally::endless(players), ticks).with_conditions(link(100, 10))
}

/// Plays with inputs that change on every tick, so that every prediction is wrong.
pub(crate) fn run<G: Game<Input = u8>>(simulation: NetSim<G>) -> NetSimReport {
    let mut random = Random::new(7);
    simulation.run(|_, _, _| random.below(256) as u8).unwrap()
}

pub(crate) fn ends(report: &NetSimReport) -> Vec<Option<End>> {
    report.peers.iter().map(|peer| peer.end.clone()).collect()
}

/// Every replay verifies and is a part of the longest, which it returns, and the guard let every
/// honest datagram through.
#[track_caller]
pub(crate) fn assert_agreement<G: Game>(report: &NetSimReport) -> Replay<G> {
    assert!(report.in_sync, "{:?}", ends(report));
    let open = |bytes: &[u8]| Replay::<G>::open(bytes, Limits::default()).unwrap();
    let replays = report.peers.iter().filter(|peer| peer.checksum.is_some());
    let replays = replays.map(|peer| open(&peer.replay));
    let longest = replays.max_by_key(|replay| replay.verdict().ticks).unwrap();
    for peer in &report.peers {
        let rejected = peer.stats.rejected;
        assert_eq!((rejected.malformed, rejected.unauthentic), (0, 0), "{:?}", peer.slots);
        if peer.checksum.is_none() {
            continue;
        }
        let replay = open(&peer.replay);
        let verdict = replay.verdict();
        if peer.end.is_some() {
            assert_eq!((verdict.status, verdict.ticks), (Status::Ok, peer.ticks));
            assert_eq!(verdict.checksum, peer.checksum);
        } else {
            assert_eq!(verdict.status, Status::Unfinished);
        }
        for tick in 1..=verdict.ticks {
            assert_eq!(replay.inputs(tick), longest.inputs(tick), "tick {tick}");
        }
    }
    longest
}

/// The ticks on which `slot` went or came.
pub(crate) fn changes_of_presence<G: Game>(replay: &Replay<G>, slot: usize) -> Vec<Tick> {
    let is_present = |tick| replay.inputs(tick)[slot].is_some();
    (2..=replay.verdict().ticks).filter(|&tick| is_present(tick) != is_present(tick - 1)).collect()
}

/// Peers that a test drives itself, at 60 frames a second.
pub(crate) struct Table<G: Game = Tally> {
    pub(crate) network: SimulatedNetwork,
    pub(crate) peers: Vec<Match<G>>,
    /// By peer.
    pub(crate) taps: Vec<Tap>,
    pub(crate) now: Duration,
    random: Random,
}

impl<G: Game<Input = u8>> Table<G> {
    pub(crate) fn new(conditions: Conditions) -> Self {
        let (network, random) = (SimulatedNetwork::new(conditions, 1), Random::new(2));
        Self { network, peers: Vec::new(), taps: Vec::new(), now: Duration::ZERO, random }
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
        let wire = self.network.transport();
        let (sent, injected, rewrite) = Default::default();
        self.taps.push(Tap(Arc::new(Mutex::new(Tapped { wire, sent, injected, rewrite }))));
        self.taps.last().unwrap().clone()
    }

    pub(crate) fn address(&self, peer: usize) -> Address {
        self.taps[peer].0.lock().unwrap().wire.address()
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
        assert!(self.now < 120 * SECOND, "it hangs: {:?}", self.peers);
        self.network.set_time(self.now);
        for (index, peer) in self.peers.iter_mut().enumerate() {
            peer.update(self.now, &[input(index)]);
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

/// A transport whose traffic a test can read, add to and rewrite.
#[derive(Clone)]
pub(crate) struct Tap(Arc<Mutex<Tapped>>);

struct Tapped {
    wire: SimulatedTransport,
    sent: Vec<(Address, Vec<u8>)>,
    injected: Vec<(Address, Vec<u8>)>,
    rewrite: Option<Rewrite>,
}

type Rewrite = Box<dyn FnMut(&mut Vec<u8>) + Send>;

impl Tap {
    pub(crate) fn sent_to(&self, address: &Address) -> Vec<Vec<u8>> {
        let tapped = self.0.lock().unwrap();
        tapped.sent.iter().filter(|(to, _)| to == address).map(|(_, bytes)| bytes.clone()).collect()
    }

    pub(crate) fn inject(&self, from: &Address, datagram: Vec<u8>) {
        self.0.lock().unwrap().injected.push((from.clone(), datagram));
    }

    pub(crate) fn rewrite(&self, rewrite: impl FnMut(&mut Vec<u8>) + Send + 'static) {
        self.0.lock().unwrap().rewrite = Some(Box::new(rewrite));
    }
}

impl Transport for Tap {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        assert!(datagram.len() <= foothold::net::MAX_DATAGRAM_BYTES);
        let (mut tapped, mut datagram) = (self.0.lock().unwrap(), datagram.to_vec());
        tapped.rewrite.iter_mut().for_each(|rewrite| rewrite(&mut datagram));
        tapped.wire.send(to, &datagram);
        tapped.sent.push((to.clone(), datagram));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let mut tapped = self.0.lock().unwrap();
        let Some((from, datagram)) = tapped.injected.pop() else {
            return tapped.wire.receive(buffer);
        };
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Some((from, size))
    }
}
