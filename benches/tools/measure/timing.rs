//! Timing work that takes milliseconds or more.

use std::hint::black_box;
use std::time::Instant;

pub(crate) const ROUNDS: usize = 7;

/// The fastest of several runs. Dropping the result is not timed.
pub(crate) fn fastest_ns<T>(mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let began = Instant::now();
        let _result = black_box(work());
        began.elapsed().as_nanos() as f64
    };
    (0..ROUNDS).map(run).fold(f64::INFINITY, f64::min)
}
