//! A peer's own time, which leaves out what the peer slept through.

use std::time::Duration;

use crate::game::LONGEST_FRAME;

/// A peer that is updated less often than this, or than every third tick, holds the others up.
const LONGEST_WAKING_FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) now: Duration,
    /// Since the last update.
    pub(crate) elapsed: Duration,
    /// The time in which this peer could take part. Comparing it with another's shows who is slow.
    pub(crate) awake: Duration,
    /// When the last gap between updates ended that was too long to take part through.
    pub(crate) woke_at: Option<Duration>,
    callers_time: Option<Duration>,
}

impl Clock {
    pub(crate) fn set(&mut self, callers_time: Duration, tick: Duration) {
        let before = self.callers_time.replace(callers_time).unwrap_or(callers_time);
        let (gap, longest) =
            (callers_time.saturating_sub(before), LONGEST_WAKING_FRAME.max(3 * tick));
        self.elapsed = gap.min(LONGEST_FRAME);
        self.now += self.elapsed;
        self.awake += gap.min(longest);
        if gap > longest {
            self.woke_at = Some(self.now);
        }
    }

    /// Whether `moment` was less than `span` ago.
    pub(crate) fn is_recent(&self, moment: Option<Duration>, span: Duration) -> bool {
        moment.is_some_and(|moment| self.now < moment + span)
    }

    /// Whether what was `last` done may be done again, which it is then taken to be.
    pub(crate) fn is_due(&self, last: &mut Option<Duration>, interval: Duration) -> bool {
        let is_due = !self.is_recent(*last, interval);
        if is_due {
            *last = Some(self.now);
        }
        is_due
    }
}

/// So much in each second, of which some can be saved up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    per_second: u64,
    burst: u64,
    /// In millionths.
    saved: u64,
    counted_at: Duration,
}

impl Allowance {
    const WHOLE: u64 = 1_000_000;

    pub(crate) const fn new(per_second: u64, burst: u64) -> Self {
        Self { per_second, burst, saved: burst * Self::WHOLE, counted_at: Duration::ZERO }
    }

    /// Spends `amount`, if that leaves the `reserve`.
    pub(crate) fn spend(&mut self, amount: u64, reserve: u64, now: Duration) -> bool {
        let passed = (now - std::mem::replace(&mut self.counted_at, now)).as_micros() as u64;
        let earned = passed.saturating_mul(self.per_second);
        self.saved = self.saved.saturating_add(earned).min(self.burst * Self::WHOLE);
        let is_allowed = self.saved >= (amount + reserve) * Self::WHOLE;
        self.saved -= if is_allowed { amount * Self::WHOLE } else { 0 };
        is_allowed
    }
}
