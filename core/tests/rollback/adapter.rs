use std::sync::{Arc, Mutex};

use foothold::game::Checksum;
use foothold::math::Random;
use foothold::rollback::EventStatus;
use foothold::rollback::ggrs::{Adapter, AdapterError, GameConfig, WireInput};
use foothold::{Game, Tick};
use ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};

use crate::common::Tally;

type Config = GameConfig<Tally, usize>;

/// Each node's inbox.
#[derive(Default)]
struct Wires {
    inboxes: [Vec<Message>; 2],
    random: Random,
    is_rough: bool,
}

struct Socket(usize, Arc<Mutex<Wires>>);

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let wires = &mut *self.1.lock().unwrap();
        if !wires.is_rough || wires.random.chance(9, 10) {
            wires.inboxes[to].push(message.clone());
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let wires = &mut *self.1.lock().unwrap();
        let is_late = wires.is_rough && wires.random.chance(1, 2);
        let count = if is_late { 0 } else { wires.inboxes[self.0].len() };
        wires.inboxes[self.0].drain(..count).map(|message| (1 - self.0, message)).collect()
    }
}

struct Peer {
    slot: usize,
    session: P2PSession<Config>,
    adapter: Adapter<Tally>,
    confirmed: Vec<(Tick, Vec<Option<u8>>, Checksum)>,
    events: Vec<EventStatus>,
}

fn peers(
    games: [Tally; 2],
    set: impl Fn(SessionBuilder<Config>) -> SessionBuilder<Config>,
) -> Vec<Peer> {
    let wires = Arc::new(Mutex::new(Wires::default()));
    let peer = |(slot, game)| {
        let builder = set(SessionBuilder::new()).add_player(PlayerType::Local, slot).unwrap();
        let builder = builder.add_player(PlayerType::Remote(1 - slot), 1 - slot).unwrap();
        let session = builder.start_p2p_session(Socket(slot, Arc::clone(&wires))).unwrap();
        Peer {
            slot,
            session,
            adapter: Adapter::new(game),
            confirmed: Vec::new(),
            events: Vec::new(),
        }
    };
    let mut peers: Vec<_> = games.into_iter().enumerate().map(peer).collect();
    while peers.iter().any(|peer| peer.session.current_state() != SessionState::Running) {
        peers.iter_mut().for_each(|peer| peer.session.poll_remote_clients());
    }
    wires.lock().unwrap().is_rough = true;
    peers
}

fn play(peers: &mut [Peer], frames: u32) -> Result<(), AdapterError> {
    let mut random = Random::new(1);
    for _ in 0..frames {
        for peer in &mut *peers {
            peer.session
                .add_local_input(peer.slot, WireInput::new(random.below(256) as u8))
                .unwrap();
            let requests = peer.session.advance_frame().unwrap();
            peer.adapter.fulfil(&peer.session, requests, |tick| {
                let checksum = Checksum::of(tick.game, tick.state);
                peer.confirmed.push((tick.tick, tick.inputs.to_vec(), checksum));
            })?;
            peer.events.extend(peer.adapter.events().iter().map(|notice| notice.status));
        }
    }
    Ok(())
}

#[test]
fn confirmed_ticks_are_gapless_agree_and_stop_with_the_game() {
    let game = Tally { target: 40_000, ..Tally::endless(2) };
    let mut peers = peers([game.clone(), game.clone()], |builder| builder.with_input_delay(1));
    play(&mut peers, 600).unwrap();
    assert!(peers.iter().all(|peer| peer.adapter.is_finished()));
    assert_eq!(peers[0].confirmed, peers[1].confirmed);

    let (mut state, mut events) = (game.start(), Vec::new());
    for (tick, inputs, checksum) in &peers[0].confirmed {
        assert!(!game.is_over(&state));
        game.step(&mut state, inputs, &mut events);
        assert_eq!((state.tick, Checksum::of(&game, &state)), (*tick, *checksum));
    }
    assert_eq!(peers[1].adapter.state(), &state);
    let count = |status| peers[0].events.iter().filter(|&&seen| seen == status).count();
    assert_eq!(count(EventStatus::Confirmed), events.len());
    assert_eq!(count(EventStatus::Announced), events.len() + count(EventStatus::Cancelled));
}

#[test]
fn the_sessions_own_desync_detection_fires_on_a_desync_and_not_on_mispredictions() {
    for seed in [1, 2] {
        let games = [Tally::endless(2), Tally { seed, ..Tally::endless(2) }];
        let every_tick = DesyncDetection::On { interval: 1 };
        let mut peers = peers(games, |builder| builder.with_desync_detection_mode(every_tick));
        play(&mut peers, 100).unwrap();
        let mut events = peers[0].session.events();
        assert_eq!(
            events.any(|event| matches!(event, GgrsEvent::DesyncDetected { .. })),
            seed != 1
        );
    }
}

#[test]
fn a_session_that_the_adapter_cannot_serve_is_an_error_and_no_desync() {
    let mut sparse =
        peers([2, 2].map(Tally::endless), |builder| builder.with_sparse_saving_mode(true));
    assert!(matches!(play(&mut sparse, 100), Err(AdapterError::ConfirmedTickUndone { .. })));
    let mut uneven = peers([3, 3].map(Tally::endless), |builder| builder);
    assert!(matches!(play(&mut uneven, 1), Err(AdapterError::Players { session: 2, game: 3, .. })));
}
