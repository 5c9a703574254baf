//! What a contact's pulses tell: the round trip to it, and how much time we have lost beside it.

use std::collections::VecDeque;
use std::time::Duration;

use super::clock::Clock;
use super::message::Pulse;

/// The ping is the median of this many, so that a hitch does not move it.
const PING_SAMPLES: usize = 9;
const MAX_READINGS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Vitals {
    /// Its clock less ours, at the moment that its last pulse came.
    clock_offset_ms: Option<u16>,
    round_trips_ms: VecDeque<u16>,
    ping: Option<Duration>,
    /// One for each update in which a pulse came.
    readings: VecDeque<Reading>,
}

/// How long each side had been awake.
#[derive(Clone, Copy, Debug)]
struct Reading {
    theirs_ms: u32,
    ours_ms: u32,
}

/// The time that we have lately lost beside a contact. Clocks are compared, not arrivals, so a bad
/// link loses none, and neither does a hitch that both sides had.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lag {
    pub(crate) total: Duration,
    /// Without the longest hitch.
    pub(crate) recurring: Duration,
}

impl Vitals {
    pub(crate) fn take(&mut self, pulse: &Pulse, clock: &Clock) {
        let reading =
            Reading { theirs_ms: pulse.awake_ms, ours_ms: clock.awake.as_millis() as u32 };
        if let Some(&last) = self.readings.back() {
            if reading.since(last).0 <= 0 {
                return;
            }
            // Pulses that queued up while we slept tell no more than the last of them.
            if reading.ours_ms == last.ours_ms {
                self.readings.pop_back();
                self.round_trips_ms.pop_back();
            }
        }
        push_within(&mut self.readings, reading, MAX_READINGS);
        let now_ms = clock.now.as_millis() as u16;
        self.clock_offset_ms = Some(pulse.clock_ms.wrapping_sub(now_ms));
        if let Some(echo_ms) = pulse.echo_ms {
            let sample = now_ms.wrapping_sub(echo_ms).cast_signed().max(0).cast_unsigned();
            push_within(&mut self.round_trips_ms, sample, PING_SAMPLES);
            let mut sorted = [u16::MAX; PING_SAMPLES];
            sorted.iter_mut().zip(&self.round_trips_ms).for_each(|(to, &from)| *to = from);
            sorted.sort_unstable();
            self.ping =
                Some(Duration::from_millis(sorted[(self.round_trips_ms.len() - 1) / 2].into()));
        }
    }

    /// Our next pulse, but for the peers that we reach.
    pub(crate) fn pulse(&self, clock: &Clock) -> Pulse {
        let clock_ms = clock.now.as_millis() as u16;
        let echo_ms = self.clock_offset_ms.map(|offset| offset.wrapping_add(clock_ms));
        Pulse { clock_ms, echo_ms, awake_ms: clock.awake.as_millis() as u32, reaches: Vec::new() }
    }

    /// Whether no pulse has come yet.
    pub(crate) fn is_new(&self) -> bool {
        self.readings.is_empty()
    }

    pub(crate) fn ping(&self) -> Option<Duration> {
        self.ping
    }

    /// What we lost in about the last `span` of its time.
    pub(crate) fn lag(&self, span: Duration) -> Lag {
        let Some(&newest) = self.readings.back() else { return Lag::default() };
        let span_ms = span.as_millis() as i64;
        let first_recent = self.readings.partition_point(|&old| newest.since(old).0 >= span_ms);
        let start = first_recent.saturating_sub(1);
        // A pulse that was held up would make us seem behind, so the best of several counts.
        let starts = self.readings.range(start.saturating_sub(PING_SAMPLES)..=start);
        let total = starts.map(|&old| newest.lost_since(old)).min().unwrap_or(0);
        let recent = self.readings.range(start..);
        let hitches = recent.clone().zip(recent.skip(1)).map(|(&old, new)| new.lost_since(old));
        let length = |ms: i64| Duration::from_millis(ms.max(0).cast_unsigned());
        Lag { total: length(total), recurring: length(total - hitches.max().unwrap_or(0)) }
    }
}

impl Reading {
    /// Their time and ours since an `earlier` reading.
    fn since(self, earlier: Self) -> (i64, i64) {
        let passed = |new: u32, old| i64::from(new.wrapping_sub(old).cast_signed());
        (passed(self.theirs_ms, earlier.theirs_ms), passed(self.ours_ms, earlier.ours_ms))
    }

    fn lost_since(self, earlier: Self) -> i64 {
        let (theirs, ours) = self.since(earlier);
        theirs - ours
    }
}

fn push_within<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
