//! One peer at a time, fed with what it received in a recorded match. Nobody else is simulated, and
//! a run stops just after its forgeries, which makes it fast.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::script::{Script, body_of, encode};
use super::stages::{Part, STAGE_FRAME, Stage, stages};
use crate::codec::value;
use crate::game::Game;
use crate::net::play::simulation::MAX_PREDICTION_WINDOW;
use crate::net::session::options::MatchOptions;
use crate::net::session::peer::Match;
use crate::net::transport::{
    Address, MAX_DATAGRAM_BYTES, SimulatedNetwork, SimulatedTransport, Transport,
};
use crate::net::wire::message::{Blob, Message, Piece, blob_checksum};

/// No take is longer, and a run ends this many frames after the one in which its edits begin.
const MAX_FRAMES: usize = 14;
const FORGED_FRAMES: usize = 3;

/// Records a few matches once, and then replays them to one peer with edits.
pub struct PacketFuzzer<G> {
    game: G,
    options: MatchOptions,
    takes: Vec<Take>,
}

/// One peer's part, and the datagrams that it got in each frame.
struct Take {
    part: Part,
    seed: u64,
    frames: Vec<Vec<Datagram>>,
}

type Datagram = (Address, Vec<u8>);
type Inbox = Arc<Mutex<VecDeque<Datagram>>>;

impl<G: Game + Clone> PacketFuzzer<G> {
    /// `game` has three players and no end. The lower its tick rate, the faster a run.
    pub fn new(game: G) -> Self {
        let options = MatchOptions::default().with_longest_pause(STAGE_FRAME).with_names(["name"]);
        let ticks_a_frame = (game.tick_rate() / 5).clamp(2, MAX_PREDICTION_WINDOW);
        let options =
            options.with_prediction_window(ticks_a_frame).with_catch_up_ticks(10 * ticks_a_frame);
        let mut fuzzer = Self { game, options, takes: Vec::new() };
        stages(fuzzer.game.tick_rate()).iter().for_each(|stage| fuzzer.record(stage));
        fuzzer
    }

    fn record(&mut self, stage: &Stage) {
        let network = SimulatedNetwork::new(Default::default(), 0);
        if let Some([a, b]) = stage.cut.map(|ends| ends.map(Address::from)) {
            network.cut(&a, &b, Duration::MAX);
            network.cut(&b, &a, Duration::MAX);
        }
        let cast = (0..).zip(&stage.parts).map(|(seed, &part)| {
            let (inbox, wire) = (Inbox::default(), network.transport());
            let peer =
                part.start(&self.game, Tap { wire, inbox: inbox.clone() }, &self.seeded(seed));
            (Take { part, seed, frames: Vec::new() }, inbox, peer)
        });
        let mut cast: Vec<_> = cast.collect();
        for frame in 0..stage.frames {
            for (take, inbox, peer) in cast.iter_mut().filter(|it| frame >= it.0.part.first_frame) {
                take.part.play(peer, frame);
                take.frames.push(lock(inbox).drain(..).collect());
            }
        }
        let takes = cast.into_iter().map(|(take, ..)| take);
        self.takes.extend(takes.filter(|take| take.frames.len() <= MAX_FRAMES));
    }

    /// The first two bytes choose a peer and a frame, and the rest are edits. Any bytes will do, and
    /// none may cause a panic. Returns the peer as the run leaves it.
    pub fn run(&self, input: &[u8]) -> Option<Match<G>> {
        let (&[take, first], edits) = input.split_first_chunk()?;
        let take = &self.takes[usize::from(take) % self.takes.len()];
        let first = usize::from(first) % take.frames.len();
        let mut frames = take.frames[..take.frames.len().min(first + FORGED_FRAMES)].to_vec();
        let mut script = Script::new(edits, self.options.key.clone());
        let mut snapshot = None;
        for (_, datagram) in frames[first..].iter_mut().flatten() {
            if let Some(forged) = script.forge(datagram) {
                snapshot = snapshot_in(&forged).or(snapshot);
                *datagram = forged;
            }
        }
        if let Some(bytes) = snapshot {
            frames
                .iter_mut()
                .flatten()
                .for_each(|(_, datagram)| vouch_for(&bytes, datagram, &script));
        }
        let inbox = Inbox::default();
        let mut peer =
            take.part.start(&self.game, Playback(inbox.clone()), &self.seeded(take.seed));
        for (frame, datagrams) in (take.part.first_frame..).zip(frames) {
            *lock(&inbox) = datagrams.into();
            take.part.play(&mut peer, frame);
        }
        Some(peer)
    }

    /// An input for each peer and frame, without edits.
    pub fn seeds(&self) -> impl Iterator<Item = [u8; 2]> {
        (0..)
            .zip(&self.takes)
            .flat_map(|(index, take)| (0..take.frames.len() as u8).map(move |at| [index, at]))
    }

    fn seeded(&self, seed: u64) -> MatchOptions {
        MatchOptions { seed: Some(seed), ..self.options.clone() }
    }
}

fn snapshot_in(datagram: &[u8]) -> Option<Vec<u8>> {
    match value::read(body_of(datagram)?) {
        Ok(Message::Piece(Piece { blob: Blob::Snapshot(_), bytes, .. })) => Some(bytes),
        _ => None,
    }
}

/// Makes an offer fit a forged `snapshot`, which its checksum would otherwise stop.
fn vouch_for(snapshot: &[u8], datagram: &mut Vec<u8>, script: &Script) {
    if let Some(Ok(Message::Welcome(mut welcome))) = body_of(datagram).map(value::read)
        && let Some(offer) = &mut welcome.offer.snapshot
    {
        (offer.bytes, offer.checksum) = (snapshot.len() as u32, blob_checksum(snapshot));
        *datagram = script.seal(datagram, &encode(&Message::Welcome(welcome)));
    }
}

fn lock(inbox: &Inbox) -> MutexGuard<'_, VecDeque<Datagram>> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Tap {
    wire: SimulatedTransport,
    inbox: Inbox,
}

impl Transport for Tap {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        self.wire.send(to, datagram);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let (from, size) = self.wire.receive(buffer)?;
        lock(&self.inbox).push_back((from.clone(), buffer[..size].to_vec()));
        Some((from, size))
    }
}

struct Playback(Inbox);

impl Transport for Playback {
    fn send(&mut self, _: &Address, datagram: &[u8]) {
        assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let (from, datagram) = lock(&self.0).pop_front()?;
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Some((from, size))
    }
}

impl<G> fmt::Debug for PacketFuzzer<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PacketFuzzer").field("takes", &self.takes.len()).finish_non_exhaustive()
    }
}
