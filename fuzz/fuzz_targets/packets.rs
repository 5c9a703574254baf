//! Any bytes as edits to the datagrams of a live match in memory. Each is sealed again after its
//! edit, so that it reaches the packet guard and, if that lets it by, the peer.

#![no_main]

use foothold::sim::{Platformer, Setup};
use foothold_fuzz::tiny_level;

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    // With three, two are left to agree on what the one who leaves did last.
    let game = Platformer::new(tiny_level(), Setup::new(3)).unwrap();
    foothold::net::fuzz_packets(game, edits);
});
