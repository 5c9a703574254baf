//! The short matches that a [`PacketFuzzer`](super::takes::PacketFuzzer) records. Between them they
//! send every kind of message.

use std::time::Duration;

use crate::game::{Game, GameInput, MAX_INPUT_BYTES};
use crate::net::session::options::MatchOptions;
use crate::net::session::peer::Match;
use crate::net::transport::{Address, Transport};

pub(crate) const STAGE_FRAME: Duration = Duration::from_millis(200);

/// What one peer does.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) role: Role,
    pub(crate) first_frame: u32,
    pub(crate) cue: Option<(u32, Cue)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Host,
    Join,
    Watch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cue {
    Leave,
    Pause,
    Desync,
}

pub(crate) struct Stage {
    /// The first hosts.
    pub(crate) parts: Vec<Part>,
    pub(crate) frames: u32,
    /// Two parts that cannot reach each other.
    pub(crate) cut: Option<[u64; 2]>,
}

/// For a game of three.
pub(crate) fn stages(tick_rate: u32) -> Vec<Stage> {
    let part = |role, first_frame| Part { role, first_frame, cue: None };
    let cued = |role, frame, cue| Part { role, first_frame: 0, cue: Some((frame, cue)) };
    let stage = |frames, parts: &[Part]| Stage { parts: parts.to_vec(), frames, cut: None };
    let [host, join] = [part(Role::Host, 0), part(Role::Join, 0)];
    // Late enough for a snapshot.
    let late = 1600 * 5 / tick_rate.max(1) + 50;
    vec![
        stage(14, &[cued(Role::Host, 8, Cue::Pause), join, join, part(Role::Watch, 2)]),
        stage(14, &[host, join, cued(Role::Join, 7, Cue::Leave)]),
        stage(14, &[host, join, cued(Role::Join, 7, Cue::Desync)]),
        Stage { cut: Some([1, 2]), ..stage(14, &[host, join, join]) },
        stage(
            late + 14,
            &[
                host,
                join,
                cued(Role::Join, 7, Cue::Leave),
                part(Role::Join, late),
                part(Role::Watch, late),
            ],
        ),
    ]
}

impl Part {
    pub(crate) fn start<G: Game + Clone>(
        self,
        game: &G,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Match<G> {
        let peer = match self.role {
            Role::Host => Match::host(game.clone(), transport, options),
            Role::Join => Match::join(Address::from(0), transport, options),
            Role::Watch => Match::watch(Address::from(0), transport, options),
        };
        peer.expect("the options are in range")
    }

    pub(crate) fn play<G: Game>(self, peer: &mut Match<G>, frame: u32) {
        match self.cue.filter(|&(at, _)| at == frame) {
            Some((_, Cue::Leave)) => peer.leave(),
            Some((_, Cue::Pause)) => _ = peer.pause(),
            Some((_, Cue::Desync)) => {
                peer.corruption =
                    Some((peer.tick() + 1, Box::new(|game, state| *state = game.start())));
                peer.hand_over();
            }
            None => {}
        }
        let bytes = [frame as u8 % 4; MAX_INPUT_BYTES];
        peer.update(STAGE_FRAME * frame, &[G::Input::read(&bytes[..G::Input::BYTES])]);
    }
}
