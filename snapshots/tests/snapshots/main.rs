//! The built-in levels, and the replays that are committed.

mod built_in;
mod coverage;
mod current;
mod released;

use std::fs;

use foothold::Game;
use foothold::replay::{Limits, Replay};

/// Opens a replay by its path in this crate.
fn open<G: Game>(file: &str) -> Replay<G> {
    let bytes = fs::read(foothold_snapshots::path(file)).unwrap();
    Replay::open(&bytes[..], Limits::default()).unwrap()
}
