use std::collections::VecDeque;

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
    open: VecDeque<(Tick, E)>,
    notices: Vec<Notice<E>>,
}

impl<E> Default for EventLedger<E> {
    fn default() -> Self {
        Self { open: VecDeque::new(), notices: Vec::new() }
    }
}

impl<E: Clone + PartialEq> EventLedger<E> {
    /// An empty ledger.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the events of one simulation of an unconfirmed `tick`, and announces the new ones.
    pub fn observe(&mut self, tick: Tick, events: &[E]) {
        for (index, event) in events.iter().enumerate() {
            let start = self.open.partition_point(|&(open, _)| open < tick);
            let end = self.open.partition_point(|&(open, _)| open <= tick);
            let announced = self.open.range(start..end).filter(|(_, open)| open == event).count();
            if announced < occurrences(&events[..=index], event) {
                self.open.insert(end, (tick, event.clone()));
                self.notify(tick, event.clone(), EventStatus::Announced);
            }
        }
    }

    /// Takes the final events of `tick`, and settles all that was announced up to it. Confirm each
    /// tick once, in order.
    pub fn confirm(&mut self, tick: Tick, events: &[E]) {
        self.observe(tick, events);
        for event in events {
            let found = self.open.iter().position(|(at, open)| *at == tick && open == event);
            if let Some((_, event)) = found.and_then(|index| self.open.remove(index)) {
                self.notify(tick, event, EventStatus::Confirmed);
            }
        }
        self.cancel_through(tick);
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

    fn cancel_through(&mut self, last: Tick) {
        let count = self.open.partition_point(|&(tick, _)| tick <= last);
        let cancel = |(tick, event)| Notice { tick, event, status: EventStatus::Cancelled };
        self.notices.extend(self.open.drain(..count).map(cancel));
    }

    fn notify(&mut self, tick: Tick, event: E, status: EventStatus) {
        self.notices.push(Notice { tick, event, status });
    }
}

fn occurrences<E: PartialEq>(events: &[E], event: &E) -> usize {
    events.iter().filter(|other| *other == event).count()
}
