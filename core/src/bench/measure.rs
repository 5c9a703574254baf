//! The passes over a match that make a [`Report`].

use std::time::{Duration, Instant};

use super::timing::{Fastest, Stopwatch};
use super::{ROLLBACK_TICKS, Report, Runner, Workload};
use crate::game::{Checksummer, Game};

const STRETCH_TICKS: usize = 64;
/// Slower ticks are timed a rollback frame's worth at a time: a long stretch is always interrupted.
const SLOW_TICK_NS: f64 = 2000.0;
/// Saves, restores and checksums are timed on about this many states, spread over the match.
const SAMPLED_STATES: usize = 32;
/// With fewer, an interruption would too often hit the same tick in all of them.
const PASSES_DESPITE_TIME_LIMIT: u32 = 3;

/// How long [`Workload::measure`] goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BenchOptions {
    /// How many times each part of the match is timed: at least once, and by default 21 times.
    pub passes: u32,
    /// After this long, by default 3 seconds, it starts no more passes once it has made three.
    pub time_limit: Duration,
}

impl Default for BenchOptions {
    fn default() -> Self {
        Self { passes: 21, time_limit: Duration::from_secs(3) }
    }
}

impl BenchOptions {
    /// Makes exactly this many passes, however long they take.
    #[must_use]
    pub fn with_passes(self, passes: u32) -> Self {
        Self { passes, time_limit: Duration::MAX }
    }

    fn wants_another(&self, passes: u32, elapsed: Duration) -> bool {
        let has_time = passes < PASSES_DESPITE_TIME_LIMIT || elapsed < self.time_limit;
        passes < self.passes.max(1) && has_time
    }
}

impl<G: Game> Workload<'_, G> {
    /// Times the match, by the [method](super#method) of this module. Use a release build.
    pub fn measure(&self, options: &BenchOptions) -> Report {
        let (began, clock) = (Instant::now(), Stopwatch::calibrated());
        let (mut runner, mut times, mut passes) = (self.runner(), Times::default(), 0);
        while options.wants_another(passes, began.elapsed()) {
            times.single_ticks(&mut runner, clock, self.ticks());
            if passes == 0 {
                let is_slow = times.single_tick.median_ns() > SLOW_TICK_NS;
                times.stretch_ticks = if is_slow { ROLLBACK_TICKS } else { STRETCH_TICKS };
            }
            times.stretches(&mut runner, clock, self.ticks());
            times.rollback_frames(&mut runner, clock, self.ticks());
            passes += 1;
        }
        let (worst_index, worst_tick_ns) = times.single_tick.worst();
        let (tick_ns, rollback_frame_ns) = (times.tick.median_ns(), times.frame.median_ns());
        Report {
            players: self.game.players(),
            tick_rate: self.game.tick_rate(),
            ticks: self.ticks(),
            passes,
            tick_ns,
            // A coarse clock can put every single tick at zero.
            worst_tick_ns: worst_tick_ns.max(tick_ns),
            worst_tick: self.tick_number(worst_index),
            save_ns: times.save.median_ns(),
            restore_ns: times.restore.median_ns(),
            checksum_ns: times.checksum.median_ns(),
            rollback_frame_ns,
            frame_share: rollback_frame_ns * f64::from(self.game.tick_rate()) / 1e9,
            state_bytes: self.largest_state_bytes(),
        }
    }

    fn largest_state_bytes(&self) -> usize {
        let mut checksummer = Checksummer::new();
        let encoded_bytes = |state: &G::State| {
            checksummer.checksum(self.game, state);
            checksummer.encoded().len()
        };
        self.count(encoded_bytes).most
    }
}

#[derive(Default)]
struct Times {
    stretch_ticks: usize,
    single_tick: Fastest,
    tick: Fastest,
    save: Fastest,
    restore: Fastest,
    checksum: Fastest,
    frame: Fastest,
}

impl Times {
    fn single_ticks<G: Game>(&mut self, runner: &mut Runner<G>, clock: Stopwatch, ticks: usize) {
        runner.rewind();
        for index in 0..ticks {
            self.single_tick.offer(index, clock.mean_ns(1, || runner.tick()));
        }
    }

    fn stretches<G: Game>(&mut self, runner: &mut Runner<G>, clock: Stopwatch, ticks: usize) {
        let sample_every = ticks.div_ceil(self.stretch_ticks * SAMPLED_STATES);
        runner.rewind();
        for (part, length) in stretches(ticks, self.stretch_ticks) {
            self.tick.offer(part, clock.mean_ns(length, || runner.tick()));
            if part.is_multiple_of(sample_every) {
                self.sample(runner, clock, part / sample_every);
            }
        }
    }

    /// Saving comes first, so that restoring leaves the match where it was.
    fn sample<G: Game>(&mut self, runner: &mut Runner<G>, clock: Stopwatch, part: usize) {
        self.save.offer(part, clock.repeated_ns(ROLLBACK_TICKS, || runner.save()));
        self.restore.offer(part, clock.repeated_ns(ROLLBACK_TICKS, || runner.restore()));
        self.checksum.offer(part, clock.repeated_ns(ROLLBACK_TICKS, || _ = runner.checksum()));
    }

    fn rollback_frames<G: Game>(&mut self, runner: &mut Runner<G>, clock: Stopwatch, ticks: usize) {
        runner.rewind();
        runner.save();
        for (part, length) in stretches(ticks, self.stretch_ticks) {
            let frames = length.div_ceil(ROLLBACK_TICKS);
            self.frame.offer(part, clock.mean_ns(frames, || runner.rollback_frame()));
        }
    }
}

/// The number and length of each.
fn stretches(ticks: usize, longest: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..ticks).step_by(longest).map(move |first| longest.min(ticks - first)).enumerate()
}
