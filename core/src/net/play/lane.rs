//! One member's inputs, tick by tick. They never change, so they carry over from round to round.

use crate::game::Tick;

/// Leaves room for the rest of a report in one datagram.
const MAX_RUN_BYTES: usize = 1000;

/// A *row* is the inputs of all of one member's players for one tick.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    row_bytes: usize,
    first: Tick,
    /// Never empty.
    rows: Vec<u8>,
}

impl Lane {
    /// A lane that holds `idle` from tick `first` through tick `last`.
    pub(crate) fn new(idle: &[u8], first: Tick, last: Tick) -> Self {
        Self { row_bytes: idle.len(), first, rows: idle.repeat((last - first) as usize + 1) }
    }

    pub(crate) fn last(&self) -> Tick {
        self.first + (self.rows.len() / self.row_bytes) as Tick - 1
    }

    pub(crate) fn row(&self, tick: Tick) -> &[u8] {
        &self.rows[(tick - self.first) as usize * self.row_bytes..][..self.row_bytes]
    }

    pub(crate) fn push(&mut self, row: &[u8]) {
        self.rows.extend_from_slice(row);
    }

    pub(crate) fn forget_before(&mut self, tick: Tick) {
        let count = tick.min(self.last()).saturating_sub(self.first);
        self.rows.drain(..count as usize * self.row_bytes);
        self.first += count;
    }

    /// As many of the rows after `tick` as fit a datagram, as runs: a count, then a row.
    pub(crate) fn runs_after(&self, tick: Tick) -> Vec<u8> {
        let mut runs: Vec<u8> = Vec::new();
        for row in (tick + 1..=self.last()).map(|tick| self.row(tick)) {
            match runs.len().checked_sub(self.row_bytes + 1) {
                Some(count) if runs[count] < u8::MAX && runs.ends_with(row) => runs[count] += 1,
                _ if runs.len() + row.len() >= MAX_RUN_BYTES => break,
                _ => runs.extend([1].iter().chain(row)),
            }
        }
        runs
    }

    /// The last tick of the `runs` that follow `tick`, if they are whole and leave no gap.
    pub(crate) fn reach(&self, tick: Tick, runs: &[u8]) -> Option<Tick> {
        let runs = runs.chunks(self.row_bytes + 1);
        let mut counts = runs.map(|run| (run.len() > self.row_bytes && run[0] > 0).then(|| run[0]));
        let start = (tick <= self.last()).then_some(tick)?;
        counts.try_fold(start, |last, count| Some(last + Tick::from(count?)))
    }

    /// Adds what is new among runs that have a [`reach`](Self::reach).
    pub(crate) fn extend(&mut self, mut tick: Tick, runs: &[u8]) {
        for run in runs.chunks(self.row_bytes + 1) {
            tick += Tick::from(run[0]);
            for _ in self.last()..tick {
                self.push(&run[1..]);
            }
        }
    }
}
