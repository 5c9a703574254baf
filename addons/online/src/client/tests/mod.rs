//! The choice of route, to the millisecond, without a network.

mod world;

use std::sync::MutexGuard;
use std::task::Poll;
use std::time::Duration;

use foothold::level::Level;
use foothold::net::{Match, MatchOptions, Route, Transport};
use foothold::sim::{Input, Platformer, Setup};

use super::dial::Dial;
use super::{OnlineTransport, RoomServer};
use crate::protocol::{Entry, Ticket};
use world::{Handle, World};

const FRAME_MS: u64 = 10;

struct Pair {
    handle: Handle,
    sides: [OnlineTransport; 2],
    datagrams: [&'static [u8]; 2],
}

impl Pair {
    fn new() -> Self {
        let handles = Handle::pair();
        let sides = [0, 1].map(|side| {
            let platform = handles[side].clone();
            let ticket = Ticket([side as u8; 16]);
            let mut dial = Dial::new(&platform, "", ticket, Entry::Open(None), Duration::ZERO);
            let Poll::Ready(Ok(room)) = dial.poll(Duration::ZERO, Duration::MAX) else { panic!() };
            OnlineTransport::new(Box::new(platform), dial, room, false)
        });
        Self { handle: handles[0].clone(), sides, datagrams: [b"input"; 2] }
    }

    fn direct() -> Self {
        let mut pair = Self::new();
        assert_eq!(pair.play(500), 0, "nothing is lost in moving to the channel");
        assert_eq!(pair.routes(), [Route::Direct; 2]);
        pair
    }

    fn world(&self) -> MutexGuard<'_, World> {
        self.handle.world()
    }

    /// Each sends one datagram a frame. Returns the worse side's milliseconds without one.
    fn play(&mut self, milliseconds: u64) -> u64 {
        let mut silence = [0; 2];
        for _ in 0..milliseconds / FRAME_MS {
            self.world().now += Duration::from_millis(FRAME_MS);
            for (side, silence) in silence.iter_mut().enumerate() {
                let to = self.sides[1 - side].address();
                self.sides[side].send(&to, self.datagrams[side]);
                let receiver = &mut self.sides[1 - side];
                if std::iter::from_fn(|| receiver.receive(&mut [0; 64])).count() == 0 {
                    *silence += FRAME_MS;
                }
            }
        }
        silence[0].max(silence[1])
    }

    fn routes(&self) -> [Route; 2] {
        [0, 1].map(|side| self.sides[side].route(&self.sides[1 - side].address()))
    }
}

#[test]
fn a_channel_that_goes_quiet_either_way_costs_under_half_a_second() {
    for cut in [[true, true], [true, false], [false, true]] {
        let mut pair = Pair::direct();
        pair.world().is_cut = cut;
        let silence = pair.play(1200);
        assert!((250..=350).contains(&silence), "{cut:?}: {silence} ms");
        assert_eq!(pair.routes(), [Route::Relayed; 2]);

        pair.world().is_cut = [false; 2];
        assert_eq!(pair.play(200), 0);
        assert_eq!(pair.routes(), [Route::Direct; 2]);
        assert_eq!(pair.world().ends.len(), 2, "the same channel came back");
    }
}

#[test]
fn a_blocked_channel_is_tried_again_for_ever_but_seldom() {
    let mut pair = Pair::new();
    pair.world().is_cut = [true; 2];
    assert_eq!(pair.play(600_000), 0);
    let attempts = pair.world().ends.len() / 2;
    assert!((10..=20).contains(&attempts), "{attempts}");

    pair.world().is_cut = [false; 2];
    assert_eq!(pair.play(46_000), 0);
    assert_eq!(pair.routes(), [Route::Direct; 2]);
}

#[test]
fn a_new_address_that_silently_kills_both_routes_is_mended() {
    let mut pair = Pair::direct();
    pair.world().sockets[1].is_dead = true;
    pair.world().ends.iter_mut().for_each(|end| end.is_dead = true);
    let silence = pair.play(6000);
    assert!(silence <= 1300, "{silence} ms, and a match drops a player at 1500");
    assert_eq!(pair.routes(), [Route::Direct; 2]);
}

#[test]
fn a_direct_link_outlives_the_server_and_the_relay_returns_with_it() {
    let mut pair = Pair::direct();
    let status = pair.sides[0].server_status();
    pair.world().kill_server();
    assert_eq!(pair.play(120_000), 0);
    assert!(!status.is_connected());

    pair.world().is_cut = [true; 2];
    pair.play(20_000);
    pair.world().is_cut = [false; 2];
    assert_eq!(pair.play(1000), 0, "a channel that cannot be replaced is kept");

    pair.world().is_server_down = false;
    pair.play(1100);
    assert!(status.is_connected());
    pair.world().is_cut = [true; 2];
    assert!(pair.play(1000) <= 350);
}

#[test]
fn a_caller_without_the_key_is_offered_no_channel_and_gets_no_answer() {
    for stranger in 0..2 {
        let mut pair = Pair::new();
        pair.datagrams[1 - stranger] = b"FH\x01\0\0\0\0\0\0\0\0strangerrefused";
        assert_eq!(pair.play(1000), 0);
        assert!(pair.world().ends.len() <= 1, "only the stranger's own");
        assert_eq!(pair.routes(), [Route::Relayed; 2]);
    }
}

/// The transport tells a stranger by the envelope of a match's datagrams, so this uses real ones.
#[test]
fn a_host_starts_a_channel_only_for_a_guest_who_has_the_key() {
    let channels = |host_side: usize, key: &str| {
        let Pair { handle, mut sides, .. } = Pair::new();
        sides.swap(0, host_side);
        let ([hosts, guests], options) = (sides, MatchOptions::default());
        let game = Platformer::new(Level::built_in("arena").unwrap(), Setup::new(2)).unwrap();
        let guest = Match::join(hosts.address(), guests, &options.clone().with_key(key));
        let host = Match::host(game, hosts, &options.with_key("right"));
        let mut peers = [host.unwrap(), guest.unwrap()];
        for now in (0..100).map(|frame| Duration::from_millis(frame * FRAME_MS)) {
            handle.world().now = now;
            peers.iter_mut().for_each(|peer| peer.update(now, &[Input::NONE]));
        }
        handle.world().ends.len()
    };
    for host_side in 0..2 {
        assert_eq!([channels(host_side, "right"), channels(host_side, "wrong")], [2, 0]);
    }
}

#[test]
fn a_hitch_in_the_game_does_not_cost_the_connection() {
    let mut pair = Pair::direct();
    pair.world().now += Duration::from_secs(8);
    assert_eq!(pair.play(500), 0);
    assert_eq!((pair.world().sockets.len(), pair.routes()), (2, [Route::Direct; 2]));
}

#[test]
fn a_url_is_read_as_people_paste_it() {
    let read = |url: &str| url.parse::<RoomServer>().map(|server| server.to_string()).ok();
    assert_eq!(read(" HTTPS://example.org/game/\n").unwrap(), "wss://example.org/game");
    assert_eq!(read("http://[::1]:7878").unwrap(), "ws://[::1]:7878");
    for url in ["example.org:7878", "ftp://example.org", "ws://", "ws://:1", "ws://a/#key=secret"] {
        assert_eq!(read(url), None, "{url}");
    }
}
