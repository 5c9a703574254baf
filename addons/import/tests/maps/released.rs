//! A map that an earlier release read correctly keeps its digest, so that its replays still verify.
//!
//! Neither the maps in tests/released nor their digests ever change. Each digest is the `level_digest`
//! that `foothold info --json` gave, in the first release, for a replay of one bot on that map.

use std::path::Path;

use foothold::game::Digest;
use foothold::sim::{Platformer, Setup};

#[test]
fn released_maps_keep_their_digests() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let digests = std::fs::read_to_string(folder.join("digests.txt")).unwrap();
    assert!(digests.lines().count() >= 3);
    for (digest, map) in digests.lines().map(|line| line.split_once(' ').unwrap()) {
        let level = foothold_import::load(folder.join(map)).unwrap().level;
        let game = Platformer::new(level, Setup::new(1)).unwrap();
        assert_eq!(Digest::of(&game).to_string(), digest, "{map}");
    }
}
