use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use foothold::math::Random;
use foothold::net::{
    Address, Conditions, End, Incident, Match, MatchOptions, NetSim, NetSimReport, PeerReport,
    SimulatedNetwork, SimulatedTransport, Transport,
};
use foothold::replay::{self, Limits, Replay, Status, Verdict, VerifyOptions};
use foothold::{Game, Tick};

use crate::common::Tally;

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const FOR_EVER: Duration = Duration::from_secs(1 << 20);

pub(crate) const FINISHED: Option<End> = Some(End::Finished);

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
    assert_agreement_of(&report.peers.iter().collect::<Vec<_>>(), &[Status::Ok])
}

/// The same for some `peers`, of whom those that ended have replays with one of these `statuses`.
/// One that went on without a majority agrees up to where it says so.
#[track_caller]
pub(crate) fn assert_agreement_of<G: Game>(
    peers: &[&PeerReport],
    statuses: &[Status],
) -> Replay<G> {
    let mut replays = Vec::new();
    for peer in peers {
        let rejected = peer.stats.rejected;
        assert_eq!((rejected.malformed, rejected.unauthentic), (0, 0), "{:?}", peer.slots);
        if peer.replay.is_empty() {
            assert!(peer.checksum.is_none() || peer.end.is_none());
            continue;
        }
        let replay = Replay::<G>::open(&peer.replay[..], Limits::default()).unwrap();
        let verdict = replay.verdict();
        if peer.end.is_some() {
            assert!(statuses.contains(&verdict.status), "{:?}", verdict.reason);
            assert_eq!((verdict.ticks, verdict.checksum), (peer.ticks, peer.checksum));
        } else {
            assert_eq!(verdict.status, Status::Unfinished);
        }
        let shared =
            peer.no_majority_from.map_or(verdict.ticks, |from| verdict.ticks.min(from - 1));
        replays.push((replay.info().first_tick + 1..=shared, replay));
    }
    replays.sort_by_key(|(shared, _)| (*shared.start() == 1, *shared.end()));
    let (whole, longest) = replays.pop().unwrap();
    for (shared, replay) in replays {
        for tick in shared.filter(|tick| whole.contains(tick)) {
            assert_eq!(replay.inputs(tick), longest.inputs(tick), "tick {tick}");
        }
    }
    longest
}

/// Nothing passes between two players from `tick` on.
pub(crate) fn severed<G: Game>(plan: NetSim<G>, tick: Tick, [a, b]: [usize; 2]) -> NetSim<G> {
    plan.at(tick, Incident::Cut(a, b, FOR_EVER)).at(tick, Incident::Cut(b, a, FOR_EVER))
}

/// Everyone played to the end, and nobody was ever out.
#[track_caller]
pub(crate) fn assert_undisturbed(report: &NetSimReport) {
    let replay = assert_agreement::<Tally>(report);
    assert!(report.peers.iter().all(|peer| peer.end == FINISHED), "{:?}", ends(report));
    for slot in 0..replay.game().players() {
        assert_eq!(changes_of_presence(&replay, slot), [0; 0], "player {slot}");
    }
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
        assert!(self.now < self.deadline, "it hangs: {:?}", self.peers);
        self.network.set_time(self.now);
        for (index, peer) in self.peers.iter_mut().enumerate() {
            let address = self.taps[index].0.lock().unwrap().wire.address();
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

/// A replay in memory that a test can read while a peer holds it.
#[derive(Clone, Default)]
pub(crate) struct File(Arc<Mutex<Vec<u8>>>);

impl File {
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }

    pub(crate) fn verdict(&self) -> Verdict<Vec<u64>> {
        replay::verify::<Tally>(&self.bytes()[..], &VerifyOptions::default()).unwrap()
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
