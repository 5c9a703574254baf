//! One simulated machine's clock, and when the machine runs at all.

use std::time::Duration;

/// A throttled machine runs once in each of these.
const THROTTLE_PERIOD: Duration = Duration::from_secs(1);

/// What is wrong with a machine on a [`SimulatedNetwork`](super::SimulatedNetwork).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClockFault {
    /// It does not run for so long, while its clock goes on: a hitch, or a debugger.
    Freeze(Duration),
    /// Neither it nor its clock runs for so long: a laptop's lid is shut.
    Sleep(Duration),
    /// It runs for this many hundredths of each second, for so long: a throttled tab.
    Throttle(u8, Duration),
    /// From now on its clock gains this many milliseconds in each second, or loses them.
    Drift(i16),
}

#[derive(Debug, Default)]
pub(crate) struct MachineClock {
    reading: Duration,
    gain_per_mille: i16,
    frozen_until: Duration,
    asleep_until: Duration,
    /// From when until when, and the part of each period in which it runs.
    throttle: Option<(std::ops::Range<Duration>, Duration)>,
}

impl MachineClock {
    pub(crate) fn new(now: Duration) -> Self {
        Self { reading: now, ..Self::default() }
    }

    pub(crate) fn suffer(&mut self, fault: ClockFault, now: Duration) {
        match fault {
            ClockFault::Freeze(length) => self.frozen_until = now.saturating_add(length),
            ClockFault::Sleep(length) => self.asleep_until = now.saturating_add(length),
            ClockFault::Throttle(percent, length) => {
                let running = THROTTLE_PERIOD * u32::from(percent) / 100;
                self.throttle = Some((now..now.saturating_add(length), running));
            }
            ClockFault::Drift(gain) => self.gain_per_mille = gain,
        }
    }

    pub(crate) fn pass(&mut self, from: Duration, to: Duration) {
        let elapsed = to.saturating_sub(from.max(self.asleep_until));
        let drift = (elapsed / 1000).saturating_mul(self.gain_per_mille.unsigned_abs().into());
        self.reading = self.reading.saturating_add(if self.gain_per_mille < 0 {
            elapsed.saturating_sub(drift)
        } else {
            elapsed.saturating_add(drift)
        });
    }

    /// What it shows, if the machine runs just now.
    pub(crate) fn read(&self, now: Duration) -> Option<Duration> {
        let is_throttled = self.throttle.as_ref().is_some_and(|(span, running)| {
            let idle = THROTTLE_PERIOD.saturating_sub(*running).as_nanos();
            span.contains(&now) && (now - span.start).as_nanos() % THROTTLE_PERIOD.as_nanos() < idle
        });
        (!is_throttled && now >= self.frozen_until.max(self.asleep_until)).then_some(self.reading)
    }
}
