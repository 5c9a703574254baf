//! What one member has told us, and the ping and pace that follow from it.

use std::time::Duration;

use crate::game::Tick;
use crate::net::wire::message::{Fingerprint, Report};
use crate::net::wire::set::Set;

/// A new sample is this fraction of an average.
const SMOOTHING: i64 = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    /// When its last report of this round came, or else when the round began.
    pub(crate) heard_at: Duration,
    pub(crate) has_reported: bool,
    pub(crate) tick: Tick,
    pub(crate) confirmed: Tick,
    pub(crate) committed: Tick,
    /// It holds our inputs up to here.
    pub(crate) received: Tick,
    pub(crate) unheard: Set,
    pub(crate) has_left: bool,
    /// Its newest fingerprint that we have not compared with ours.
    pub(crate) claim: Option<(Tick, Fingerprint)>,
    /// Its states and ours were the same up to here.
    pub(crate) agreed: Tick,
    /// How far we are ahead of it.
    pub(crate) ahead_milliticks: i64,
    pub(crate) advantage: i16,
    ping_us: Option<i64>,
    /// Its clock less ours, at the moment its last report came.
    clock_offset_ms: Option<u16>,
}

impl Link {
    /// The link for a round that follows tick `start`, given the one of the round before.
    pub(crate) fn new(start: Tick, now: Duration, earlier: Option<&Self>) -> Self {
        let earlier = earlier.cloned().unwrap_or(Self { agreed: start, ..Self::default() });
        Self {
            heard_at: now,
            has_reported: false,
            tick: start,
            confirmed: start,
            committed: start,
            received: earlier.received.max(start),
            unheard: Set::EMPTY,
            has_left: false,
            ..earlier
        }
    }

    /// Takes a report that has passed the guard, while we are at `our_tick`.
    pub(crate) fn take(&mut self, report: &Report, is_newest: bool, our_tick: Tick, now: Duration) {
        (self.heard_at, self.has_reported) = (now, true);
        self.tick = self.tick.max(report.tick);
        self.confirmed = self.confirmed.max(report.confirmed);
        self.committed = self.committed.max(report.committed);
        self.received = self.received.max(report.received);
        self.has_left |= report.goodbye;
        if !is_newest {
            return;
        }
        self.unheard = report.unheard;
        // Each side sees the other late by the same lag, which cancels out in the difference.
        let advantage = i64::from(our_tick) - i64::from(report.tick);
        self.advantage = advantage.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let ahead_milliticks = (advantage - i64::from(report.advantage)) * 1000 / 2;
        self.ahead_milliticks += (ahead_milliticks - self.ahead_milliticks) / SMOOTHING;

        self.clock_offset_ms = Some(report.clock_ms.wrapping_sub(clock_ms(now)));
        if let Some(echo_ms) = report.echo_ms {
            let sample = 1000 * i64::from(clock_ms(now).wrapping_sub(echo_ms).cast_signed().max(0));
            let ping_us = self.ping_us.get_or_insert(sample);
            *ping_us += (sample - *ping_us) / SMOOTHING;
        }
    }

    pub(crate) fn echo_ms(&self, now: Duration) -> Option<u16> {
        self.clock_offset_ms.map(|offset| offset.wrapping_add(clock_ms(now)))
    }

    pub(crate) fn ping(&self) -> Duration {
        Duration::from_micros(self.ping_us.unwrap_or(0).unsigned_abs())
    }
}

pub(crate) fn clock_ms(now: Duration) -> u16 {
    now.as_millis() as u16
}
