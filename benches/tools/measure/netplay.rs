//! A whole `Match::update`, beside a bare ggrs session with the same game, inputs and network.

use std::time::{Duration, Instant};

use foothold::net::{
    Address, Conditions, MAX_DATAGRAM_BYTES, Match, MatchOptions, SimulatedNetwork,
    SimulatedTransport, Transport,
};
use foothold::rollback::ggrs::{Adapter, GameConfig, WireInput};
use foothold::sim::{Input, Platformer};
use foothold::{Game, Tick};
use foothold_benches::table::{self, time, times};
use foothold_benches::{SCENES, Scene, row};
use ggrs::{Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};

use crate::timing::ROUNDS;

const ROUND_TRIP: Duration = Duration::from_millis(100);
/// Two seconds, for the lobby and the handshakes.
const UNTIMED_FRAMES: u32 = 120;
const TIMED_FRAMES: u32 = 3600;

pub(crate) fn print() {
    table::header(&["peers", "`Match::update`", "bare ggrs", "ratio"]);
    for peers in [2, 8] {
        let scene = Scene::new(SCENES[1].rooms.level(peers), peers);
        let rounds = (0..ROUNDS).map(|_| (update_ns(&scene, matches), update_ns(&scene, sessions)));
        let (ours, bare) =
            rounds.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).expect("at least one round");
        row!(peers, time(ours), time(bare), times(ours / bare));
    }
}

trait Peer {
    fn update(&mut self, now: Duration, input: Input);

    fn final_tick(&self) -> Tick;
}

/// The mean time of one peer's frame.
fn update_ns<P: Peer>(
    scene: &Scene,
    connect: fn(&Platformer, Vec<SimulatedTransport>) -> Vec<P>,
) -> f64 {
    let (game, players) = (&scene.game, scene.game.players());
    let network = SimulatedNetwork::new(Conditions::default().with_round_trip(ROUND_TRIP), 1);
    let mut peers = connect(game, (0..players).map(|_| network.transport()).collect());
    let mut began = Instant::now();
    for (frame, row) in (0..UNTIMED_FRAMES + TIMED_FRAMES).zip(scene.inputs.chunks(players)) {
        if frame == UNTIMED_FRAMES {
            began = Instant::now();
        }
        let now = Duration::from_secs(frame.into()) / game.tick_rate();
        network.set_time(now);
        for (peer, input) in peers.iter_mut().zip(row) {
            peer.update(now, input.unwrap_or_default());
        }
    }
    let ns = began.elapsed().as_nanos() as f64;
    assert!(peers.iter().all(|peer| peer.final_tick() >= TIMED_FRAMES), "a peer has stalled");
    ns / f64::from(TIMED_FRAMES) / players as f64
}

fn matches(game: &Platformer, transports: Vec<SimulatedTransport>) -> Vec<Match<Platformer>> {
    let host = transports[0].address();
    let connect = |(slot, transport)| {
        let options = MatchOptions::default().with_slot(slot).with_test_seed(slot as u64);
        match slot {
            0 => Match::host(game.clone(), transport, &options),
            _ => Match::join(host.clone(), transport, &options),
        }
    };
    transports.into_iter().enumerate().map(connect).collect::<Result<_, _>>().expect("options")
}

impl Peer for Match<Platformer> {
    fn update(&mut self, now: Duration, input: Input) {
        self.update(now, &[input]);
    }

    fn final_tick(&self) -> Tick {
        self.committed_tick()
    }
}

/// It has a match's input delay and window, and neither checks for desyncs nor records.
struct Bare {
    slot: usize,
    session: P2PSession<GameConfig<Platformer, Address>>,
    adapter: Adapter<Platformer>,
}

fn sessions(game: &Platformer, transports: Vec<SimulatedTransport>) -> Vec<Bare> {
    let addresses: Vec<_> = transports.iter().map(SimulatedTransport::address).collect();
    let connect = |(slot, transport)| {
        let builder = SessionBuilder::new().with_num_players(addresses.len())?;
        let mut builder = builder.with_input_delay(2).with_max_prediction_window(12);
        for (handle, address) in addresses.iter().cloned().enumerate() {
            let kind = if handle == slot { PlayerType::Local } else { PlayerType::Remote(address) };
            builder = builder.add_player(kind, handle)?;
        }
        let session = builder.start_p2p_session(Socket(transport))?;
        Ok(Bare { slot, session, adapter: Adapter::new(game.clone()) })
    };
    let all: Result<_, ggrs::GgrsError> = transports.into_iter().enumerate().map(connect).collect();
    all.expect("a valid session")
}

impl Peer for Bare {
    fn update(&mut self, _: Duration, input: Input) {
        // `advance_frame` polls by itself.
        if self.session.current_state() != SessionState::Running {
            return self.session.poll_remote_clients();
        }
        self.session.add_local_input(self.slot, WireInput::new(input)).expect("a local player");
        let requests = self.session.advance_frame().expect("a running session");
        self.adapter.fulfil(&self.session, requests, |_| {}).expect("an honest session");
    }

    fn final_tick(&self) -> Tick {
        self.adapter.confirmed_tick()
    }
}

/// It turns messages into bytes, as any real socket must.
struct Socket(SimulatedTransport);

impl NonBlockingSocket<Address> for Socket {
    fn send_to(&mut self, message: &Message, to: &Address) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        let size = bincode::serde::encode_into_slice(message, &mut buffer, CODING);
        self.0.send(to, &buffer[..size.expect("a small message")]);
    }

    fn receive_all_messages(&mut self) -> Vec<(Address, Message)> {
        let (mut buffer, mut messages) = ([0; MAX_DATAGRAM_BYTES], Vec::new());
        while let Some((from, size)) = self.0.receive(&mut buffer) {
            let decoded = bincode::serde::decode_from_slice(&buffer[..size], CODING);
            messages.push((from, decoded.expect("a message of ours").0));
        }
        messages
    }
}

const CODING: bincode::config::Configuration = bincode::config::standard();
