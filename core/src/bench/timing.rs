//! Times that leave out the clock's own cost and the machine's other work.

use std::time::{Duration, Instant};

const CALIBRATION_ROUNDS: usize = 16;
const READS_PER_ROUND: usize = 256;
/// Hundreds of steps of the coarsest common clock, which counts in 100 ns.
const SHORTEST_BATCH: Duration = Duration::from_micros(20);

#[derive(Clone, Copy)]
pub(super) struct Stopwatch {
    /// What timing nothing at all would give.
    overhead_ns: f64,
}

impl Stopwatch {
    pub(super) fn calibrated() -> Self {
        let raw = Self { overhead_ns: 0.0 };
        let round = |_| (0..READS_PER_ROUND).map(|_| raw.mean_ns(1, || ())).sum::<f64>();
        let fastest = (0..CALIBRATION_ROUNDS).map(round).fold(f64::INFINITY, f64::min);
        Self { overhead_ns: fastest / READS_PER_ROUND as f64 }
    }

    /// The mean of exactly `calls` calls.
    #[inline]
    pub(super) fn mean_ns(self, calls: usize, mut operation: impl FnMut()) -> f64 {
        let start = Instant::now();
        (0..calls).for_each(|_| operation());
        (start.elapsed().as_nanos() as f64 - self.overhead_ns).max(0.0) / calls as f64
    }

    /// The mean of at least `calls` calls, and of as many as the clock needs.
    pub(super) fn repeated_ns(self, mut calls: usize, mut operation: impl FnMut()) -> f64 {
        loop {
            let mean = self.mean_ns(calls, &mut operation);
            if mean * calls as f64 >= SHORTEST_BATCH.as_nanos() as f64 {
                return mean;
            }
            calls *= 2;
        }
    }
}

/// For each part of a match, its time in the fastest pass so far.
#[derive(Default)]
pub(super) struct Fastest(Vec<f64>);

impl Fastest {
    /// The first pass brings the parts in order.
    pub(super) fn offer(&mut self, part: usize, ns: f64) {
        match self.0.get_mut(part) {
            Some(fastest) => *fastest = fastest.min(ns),
            None => self.0.push(ns),
        }
    }

    pub(super) fn median_ns(&self) -> f64 {
        *self.0.clone().select_nth_unstable_by(self.0.len() / 2, f64::total_cmp).1
    }

    /// The slowest part, and its time.
    pub(super) fn worst(&self) -> (usize, f64) {
        self.0.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupted_pass_is_forgotten_and_a_part_that_is_always_slow_is_not() {
        let mut fastest = Fastest::default();
        for pass in [[9000.0, 500.0, 30.0], [10.0, 400.0, 7000.0], [12.0, 450.0, 20.0]] {
            pass.into_iter().enumerate().for_each(|(part, ns)| fastest.offer(part, ns));
        }
        assert_eq!(fastest.worst(), (1, 400.0));
        assert_eq!(fastest.median_ns(), 20.0);
    }

    #[test]
    fn the_clocks_cost_is_subtracted_but_no_time_is_negative() {
        assert_eq!(Stopwatch { overhead_ns: 1e15 }.mean_ns(1, || ()), 0.0);
    }
}
