use std::collections::VecDeque;
use std::ops::Range;

use serde::Serialize;

use crate::Tick;

/// What has become of an event. Each is announced once, and later confirmed or cancelled once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventStatus {
    /// It has just been simulated for the first time: play its sound.
    Announced,
    /// It happened for every player: award its points.
    Confirmed,
    /// It came of a wrong prediction: fade its sound.
    Cancelled,
}

/// News of one event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Notice<E> {
    /// The tick of the event.
    pub tick: Tick,
    /// What happened.
    pub event: E,
    /// What has become of it.
    pub status: EventStatus,
}

/// Turns the events of ticks that are simulated many times into notices that come once.
///
/// An event is cancelled only when its tick is confirmed without it, because until then another
/// rollback may bring it back.
///
/// ```
/// use foothold::rollback::{EventLedger, EventStatus::*};
///
/// let mut ledger = EventLedger::new();
/// ledger.observe(7, &["jump", "coin"]);
/// ledger.observe(7, &["jump"]); // after a rollback
/// ledger.confirm(7, &["jump"]);
///
/// let news: Vec<_> = ledger.notices().iter().map(|n| (n.event, n.status)).collect();
/// assert_eq!(
///     news,
///     [("jump", Announced), ("coin", Announced), ("jump", Confirmed), ("coin", Cancelled)]
/// );
/// ```
#[derive(Clone, Debug)]
pub struct EventLedger<E> {
    /// Announced and not yet settled, in the order of their ticks.
    open: VecDeque<Open<E>>,
    notices: Vec<Notice<E>>,
    tolerance: Tick,
}

#[derive(Clone, Debug)]
struct Open<E> {
    tick: Tick,
    event: E,
    /// Whether a rollback has undone it, and no simulation has had it since.
    is_undone: bool,
}

impl<E> Default for EventLedger<E> {
    fn default() -> Self {
        Self { open: VecDeque::new(), notices: Vec::new(), tolerance: 0 }
    }
}

impl<E: Clone + PartialEq> EventLedger<E> {
    /// An empty ledger.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an event that a rollback moved by up to this many `ticks` for the same event, so that
    /// it is announced once. It is then confirmed with its final tick, and a cancellation comes up
    /// to this much later. It needs to hear of each [`rewind`](Self::rewind). Default: 0.
    pub fn set_tolerance(&mut self, ticks: Tick) {
        self.tolerance = ticks;
    }

    /// Hears that a rollback has undone every tick after `tick`.
    pub fn rewind(&mut self, tick: Tick) {
        let undone = self.open.iter_mut().rev().take_while(|open| open.tick > tick);
        undone.for_each(|open| open.is_undone = true);
    }

    /// Takes the events of one simulation of an unconfirmed `tick`, and announces the new ones.
    pub fn observe(&mut self, tick: Tick, events: &[E]) {
        for (index, event) in events.iter().enumerate() {
            let of_tick = self.places_of(tick, tick);
            let mut equal = self.open.range_mut(of_tick).filter(|open| open.event == *event);
            if let Some(open) = equal.nth(occurrences(&events[..index], event)) {
                open.is_undone = false;
                continue;
            }
            let moved = self.nearest_undone(tick, event).and_then(|at| self.open.remove(at));
            if moved.is_none() {
                self.notify(tick, event.clone(), EventStatus::Announced);
            }
            let open = Open { tick, event: event.clone(), is_undone: false };
            self.open.insert(self.places_of(tick, tick).end, open);
        }
    }

    /// Takes the final events of `tick`, and settles all that was announced up to it. Confirm each
    /// tick once, in order.
    pub fn confirm(&mut self, tick: Tick, events: &[E]) {
        self.observe(tick, events);
        for event in events {
            let found = self.open.iter().position(|open| open.tick == tick && open.event == *event);
            if let Some(open) = found.and_then(|index| self.open.remove(index)) {
                self.notify(tick, open.event, EventStatus::Confirmed);
            }
        }
        if let Some(last) = tick.checked_sub(self.tolerance) {
            self.cancel_through(last);
        }
    }

    /// Cancels every event that is still open, as at the end of a match.
    pub fn cancel_all(&mut self) {
        self.cancel_through(Tick::MAX);
    }

    /// The notices since the last [`clear_notices`](Self::clear_notices), oldest first.
    pub fn notices(&self) -> &[Notice<E>] {
        &self.notices
    }

    /// Forgets the notices, and keeps their memory.
    pub fn clear_notices(&mut self) {
        self.notices.clear();
    }

    /// Where the open events of the ticks from `first` to `last` are.
    fn places_of(&self, first: Tick, last: Tick) -> Range<usize> {
        self.open.partition_point(|open| open.tick < first)
            ..self.open.partition_point(|open| open.tick <= last)
    }

    fn nearest_undone(&self, tick: Tick, event: &E) -> Option<usize> {
        let near = self
            .places_of(tick.saturating_sub(self.tolerance), tick.saturating_add(self.tolerance));
        near.filter(|&at| self.open[at].is_undone && self.open[at].event == *event)
            .min_by_key(|&at| self.open[at].tick.abs_diff(tick))
    }

    fn cancel_through(&mut self, last: Tick) {
        let settled = self.places_of(0, last);
        let cancel =
            |Open { tick, event, .. }| Notice { tick, event, status: EventStatus::Cancelled };
        self.notices.extend(self.open.drain(settled).map(cancel));
    }

    fn notify(&mut self, tick: Tick, event: E, status: EventStatus) {
        self.notices.push(Notice { tick, event, status });
    }
}

fn occurrences<E: PartialEq>(events: &[E], event: &E) -> usize {
    events.iter().filter(|other| *other == event).count()
}
