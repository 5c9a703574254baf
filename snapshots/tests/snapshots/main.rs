//! The built-in levels, and the replays that are committed.

mod built_in;
mod coverage;
mod current;
mod released;

use std::fs;

use foothold::Game;
use foothold::replay::{Limits, Replay};

/// Opens a replay by its path in this crate, with a fiftieth of the usual work: the limits are to
/// stay far above any real match.
fn open<G: Game>(file: &str) -> Replay<G> {
    let bytes = fs::read(foothold_snapshots::path(file)).unwrap();
    let mut limits = Limits::default();
    limits.max_tick_work /= 50;
    limits.max_work_per_byte /= 50;
    Replay::open(&bytes[..], limits).unwrap()
}
