//! What one member has told us, and the pace that follows from it.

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
    pub(crate) complete: Tick,
    pub(crate) committed: Tick,
    /// It holds our inputs up to here.
    pub(crate) received: Tick,
    pub(crate) unheard: Set,
    pub(crate) bad_links: u8,
    pub(crate) has_left: bool,
    pub(crate) window: Tick,
    /// How far we are ahead of it.
    pub(crate) ahead_milliticks: i64,
    pub(crate) advantage: i16,
    /// The start of the first round that we shared.
    pub(crate) met_at: Tick,
    /// Its newest fingerprint that we have not compared with ours.
    pub(crate) claim: Option<(Tick, Fingerprint)>,
    /// Its states and ours were the same up to here.
    pub(crate) agreed: Tick,
    pub(crate) accord: Accord,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Accord {
    #[default]
    Agrees,
    /// Its state is not ours, from this tick or an earlier one.
    Differs(Tick),
    /// It differs, and most members agree with us.
    Outvoted,
}

impl Link {
    /// The link for a round that follows tick `start`, given the one of the round before.
    pub(crate) fn new(start: Tick, now: Duration, earlier: Option<&Self>) -> Self {
        let earlier = earlier.cloned().unwrap_or(Self { met_at: start, ..Self::default() });
        Self {
            heard_at: now,
            has_reported: false,
            tick: start,
            complete: start,
            committed: start,
            received: earlier.received.max(start),
            unheard: Set::EMPTY,
            has_left: false,
            ..earlier
        }
    }

    /// Takes a report that has passed the guard, while we are at `our_tick`.
    pub(crate) fn take(&mut self, report: &Report, is_newest: bool, our_tick: Tick, now: Duration) {
        (self.heard_at, self.has_reported, self.window) = (now, true, report.window.into());
        self.tick = self.tick.max(report.tick);
        self.complete = self.complete.max(report.complete);
        self.committed = self.committed.max(report.committed);
        self.received = self.received.max(report.received);
        self.has_left |= report.goodbye;
        if !is_newest {
            return;
        }
        (self.unheard, self.bad_links) = (report.unheard, report.bad_links);
        // Each side sees the other late by the same lag, which cancels out in the difference.
        let advantage = i64::from(our_tick) - i64::from(report.tick);
        self.advantage = advantage.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let ahead_milliticks = (advantage - i64::from(report.advantage)) * 1000 / 2;
        self.ahead_milliticks += (ahead_milliticks - self.ahead_milliticks) / SMOOTHING;
    }
}
