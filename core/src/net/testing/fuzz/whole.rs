//! A whole match in which any datagram may be forged. It is slow, and shows what a forgery does to
//! the other peers.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::script::Script;
use crate::game::{Game, GameInput, MAX_INPUT_BYTES};
use crate::math::Random;
use crate::net::session::options::MatchOptions;
use crate::net::session::peer::Match;
use crate::net::transport::{Address, SimulatedNetwork, SimulatedTransport, Transport};
use crate::net::wire::envelope::Key;

const FRAMES: u32 = 400;
const FRAME: Duration = Duration::from_millis(20);
/// One player leaves at the first and comes back at the second, so that there are votes to forge.
const LEAVE_FRAME: u32 = 60;
const REJOIN_FRAME: u32 = 100;
const PAUSE_FRAME: u32 = 20;
const CUT_FRAME: u32 = 200;

/// Plays a short match of `game` with a spectator, a dead link, a pause, a leave and a rejoin, while `script` alters
/// datagrams and seals them again. Returns how many it forged, and how many the guard refused.
///
/// Any bytes are a script, and none may cause a panic.
pub fn fuzz_packets<G: Game>(game: G, script: &[u8]) -> (u64, u64) {
    let network = SimulatedNetwork::new(Default::default(), 0);
    let script = Arc::new(Mutex::new(Script::new(script, Key::new(b""))));
    let forger = || Forger { wire: network.transport(), script: Arc::clone(&script) };
    let timeout = Duration::from_millis(700);
    let options = |seed: usize| {
        let options = MatchOptions::default()
            .with_silence_timeout(timeout)
            .with_patience(timeout)
            .with_longest_pause(timeout / 2);
        MatchOptions { seed: Some(seed as u64), ..options }
    };
    let (host, players) = (Address::from(0), game.players());
    let mut peers = Vec::new();
    peers.extend(Match::host(game, forger(), &options(0)));
    peers.extend((1..players).flat_map(|n| Match::join(host.clone(), forger(), &options(n))));
    peers.extend(Match::watch(host.clone(), forger(), &options(players)));

    let mut random = Random::new(0);
    for frame in 0..FRAMES {
        network.set_time(FRAME * frame);
        match frame {
            LEAVE_FRAME => peers[players - 1].leave(),
            REJOIN_FRAME => {
                peers.extend(Match::join(host.clone(), forger(), &options(players + 1)));
            }
            PAUSE_FRAME => _ = peers[0].pause(),
            CUT_FRAME => network.cut(&host, &Address::from(1), Duration::MAX),
            _ => {}
        }
        for peer in &mut peers {
            let bytes = [random.below(4) as u8; MAX_INPUT_BYTES];
            peer.update(FRAME * frame, &[G::Input::read(&bytes[..G::Input::BYTES])]);
        }
    }
    let forged = script.lock().unwrap_or_else(PoisonError::into_inner).forged;
    (forged, peers.iter().map(|peer| peer.stats().rejected.malformed).sum())
}

struct Forger {
    wire: SimulatedTransport,
    script: Arc<Mutex<Script>>,
}

impl Transport for Forger {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        let forged = self.script.lock().unwrap_or_else(PoisonError::into_inner).forge(datagram);
        self.wire.send(to, forged.as_deref().unwrap_or(datagram));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        self.wire.receive(buffer)
    }
}
