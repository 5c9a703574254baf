//! Pausing for all on one tick.
//!
//! A hold travels with its asker's inputs, and lies a whole prediction window past those that were
//! sent without it. So nobody can have played past it before hearing of it.

use crate::game::Tick;
use crate::net::wire::message::{Hold, Holds};

impl Holds {
    pub(crate) fn merge(&mut self, other: Self) {
        self.lifted = self.lifted.max(other.lifted);
        self.next =
            self.next.into_iter().chain(other.next).filter(|it| it.tick > self.lifted).min();
    }

    /// Asks for a hold at `tick` or soon after, unless one is coming. It falls on a multiple of
    /// `chunk_ticks`, which spectators reach too.
    pub(crate) fn ask(&mut self, slot: usize, tick: Tick, chunk_ticks: Tick) {
        let tick = tick.max(self.lifted + 1).next_multiple_of(chunk_ticks);
        self.next.get_or_insert(Hold { tick, slot: slot as u8 });
    }

    pub(crate) fn lift(&mut self) {
        self.lifted = self.next.take().map_or(self.lifted, |hold| hold.tick);
    }
}
