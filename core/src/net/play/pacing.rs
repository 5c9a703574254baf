//! Turns the caller's frames into ticks.

use std::time::Duration;

/// A tick, in the units of [`Pacer::owed`].
const WHOLE_TICK: u64 = 1_000_000_000;
/// Differences below this are noise.
const TOLERATED_MILLITICKS: i64 = 750;
/// The speed changes by one part in a thousand for each of these. Peers learn of a correction a
/// round trip late, so a stronger one would overshoot.
const MILLITICKS_PER_STEP: i64 = 64;
const MAX_STEPS: i64 = 120;

pub(crate) struct Pacer {
    owed: u64,
}

impl Pacer {
    /// Starts half way to a tick, so that frames at the tick rate do not wobble between 0 and 2.
    pub(crate) fn new() -> Self {
        Self { owed: WHOLE_TICK / 2 }
    }

    /// How many ticks fall due in `elapsed`. The clock runs a little slow for a peer that is ahead
    /// of the others, and a little fast for one that is behind.
    pub(crate) fn due(&mut self, elapsed: Duration, tick_rate: u32, ahead_milliticks: i64) -> u32 {
        let excess =
            ahead_milliticks - ahead_milliticks.clamp(-TOLERATED_MILLITICKS, TOLERATED_MILLITICKS);
        let speed = 1000 - (excess / MILLITICKS_PER_STEP).clamp(-MAX_STEPS, MAX_STEPS);
        self.owed += elapsed.as_nanos() as u64 * u64::from(tick_rate) * speed.unsigned_abs() / 1000;
        let due = self.owed / WHOLE_TICK;
        self.owed %= WHOLE_TICK;
        due as u32
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        self.owed as f32 / WHOLE_TICK as f32
    }
}
