//! Drives live peers with forged datagrams that carry a valid MAC.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::game::{Game, GameInput, MAX_INPUT_BYTES};
use crate::math::Random;
use crate::net::session::options::MatchOptions;
use crate::net::session::peer::Match;
use crate::net::transport::{Address, SimulatedNetwork, SimulatedTransport, Transport};
use crate::net::wire::envelope::{HEAD_BYTES, Key, MAC_BYTES};

const FRAMES: u32 = 400;
const FRAME: Duration = Duration::from_millis(20);
/// One player leaves at the first and comes back at the second, so that there are votes to forge.
const LEAVE_FRAME: u32 = 60;
const REJOIN_FRAME: u32 = 100;

/// Plays a short match of `game` with a spectator, a leave and a rejoin, while `script` alters
/// datagrams and seals them again. Returns how many it forged, and how many the guard refused.
///
/// Any bytes are a script, and none may cause a panic. It is here for fuzzers, and not promised.
pub fn fuzz_packets<G: Game>(game: G, script: &[u8]) -> (u64, u64) {
    let network = SimulatedNetwork::new(Default::default(), 0);
    let script =
        Arc::new(Mutex::new(Script { rest: script.to_vec().into(), spared: 0, forged: 0 }));
    let forger = || Forger { wire: network.transport(), script: Arc::clone(&script) };
    let timeout = Duration::from_millis(400);
    let options = |seed: usize| {
        let options = MatchOptions::default().with_silence_timeout(timeout).with_patience(timeout);
        MatchOptions { seed: Some(seed as u64), ..options }
    };
    let (host, players) = (Address::from(0), game.players());
    let mut peers = Vec::new();
    peers.extend(Match::host(game, forger(), &options(0)));
    peers.extend((1..players).flat_map(|n| Match::join(host.clone(), forger(), &options(n))));
    peers.extend(Match::watch(host.clone(), forger(), &options(players)));

    let mut random = Random::new(0);
    for frame in 0..FRAMES {
        match frame {
            LEAVE_FRAME => peers[players - 1].leave(),
            REJOIN_FRAME => {
                peers.extend(Match::join(host.clone(), forger(), &options(players + 1)));
            }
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

struct Script {
    rest: VecDeque<u8>,
    /// How many datagrams pass before the next is altered.
    spared: u32,
    forged: u64,
}

impl Script {
    /// Makes one edit to `message`, if the script has one for it.
    fn alter(&mut self, message: &mut Vec<u8>) -> Option<()> {
        if self.spared > 0 {
            self.spared -= 1;
            return None;
        }
        let mut next = || self.rest.pop_front();
        let (edit, place, value) = (next()?, usize::from(next()?), next()?);
        let place = place.checked_rem(message.len())?;
        match edit % 8 {
            0 => {
                self.spared = u32::from(value) << (edit >> 5);
                return None;
            }
            1 => message[place] = value,
            2 => message[place] ^= 1 << (value % 8),
            3 => message[place] = message[place].wrapping_add(value % 16).wrapping_sub(8),
            4 => message.truncate(place),
            5 => message.insert(place, value),
            // The marks of the wider integers, then an extreme value.
            6 => drop(message.splice(place..=place, wide_integer(value))),
            _ => {
                let count = usize::from(value).min(self.rest.len());
                message.splice(place.., self.rest.drain(..count));
            }
        }
        self.forged += 1;
        Some(())
    }
}

fn wide_integer(choice: u8) -> Vec<u8> {
    let width = choice % 3;
    let mut bytes = vec![if choice & 4 == 0 { 0xff } else { choice }; 1 + (2 << width)];
    bytes[0] = 251 + width;
    bytes
}

struct Forger {
    wire: SimulatedTransport,
    script: Arc<Mutex<Script>>,
}

impl Transport for Forger {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        let Some(message) = datagram.get(HEAD_BYTES..datagram.len() - MAC_BYTES) else { return };
        let mut message = message.to_vec();
        self.script.lock().unwrap_or_else(PoisonError::into_inner).alter(&mut message);
        let mut forged = [&datagram[..HEAD_BYTES], &message].concat();
        Key::new(b"").seal(&mut forged);
        self.wire.send(to, &forged);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        self.wire.receive(buffer)
    }
}
