//! A player who is dropped, and finds their seat taken on coming back.

use std::thread;
use std::time::{Duration, Instant};

use foothold::level::Level;
use foothold::net::{Match, MatchOptions, UdpTransport};
use foothold::sim::{Platformer, Setup};

use crate::common::Folder;
use crate::process::Process;

/// The other peers. They are plain matches, since a room would let the player watch.
struct Others {
    peers: Vec<Match<Platformer>>,
    clock: Instant,
}

impl Others {
    fn run_until(&mut self, mut is_done: impl FnMut(&[Match<Platformer>]) -> bool) {
        while !is_done(&self.peers) {
            for peer in &mut self.peers {
                peer.update(self.clock.elapsed(), &[]);
                assert_eq!(peer.end(), None);
            }
            thread::sleep(Duration::from_millis(4));
        }
    }
}

#[test]
fn a_dropped_player_who_is_refused_on_coming_back_keeps_the_replay_and_the_result() {
    let (folder, options) = (Folder::new(), MatchOptions::default());
    let [first, second] = [(); 2].map(|()| UdpTransport::bind("127.0.0.1:0").unwrap());
    let address = first.local_addr();
    let game = Platformer::new(Level::built_in("arena").unwrap(), Setup::new(2)).unwrap();
    let host = Match::host(game, first, &options).unwrap();
    let mut others = Others { peers: vec![host], clock: Instant::now() };

    let mut dropped = Process::start(&folder, &format!("join {address} -o dropped.fhr"));
    others.run_until(|peers| peers[0].committed_tick() > 30 && peers[0].stats().links.len() == 1);
    dropped.signal("STOP");
    others.run_until(|peers| peers[0].stats().links.is_empty());
    others.peers.push(Match::join(address, second, &options).unwrap());
    others.run_until(|peers| peers[1].status().is_playing());
    dropped.signal("CONT");
    others.run_until(|_| dropped.child.try_wait().unwrap().is_some());

    let result = dropped.end().exits(1).json();
    assert_eq!(result["end"], "refused: the match has no free place");
    assert!(result["ticks"].as_u64().unwrap() > 30);
    assert_eq!(folder.json("verify dropped.fhr")["checksum"], result["checksum"]);
}
