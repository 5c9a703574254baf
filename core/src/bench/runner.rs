use std::fmt;
use std::hint::black_box;

use super::Workload;
use crate::game::{Checksum, Checksummer, Game};

/// How many ticks a rollback frame plays.
pub const ROLLBACK_TICKS: usize = 8;

/// The operations that a [`Report`](super::Report) times, one call each, for a harness or profiler
/// of your own. None can be optimised away. After the last input the match starts again.
pub struct Runner<'a, G: Game> {
    workload: &'a Workload<'a, G>,
    live: Place<G>,
    /// A ring, as in a rollback session.
    saved: [Place<G>; ROLLBACK_TICKS],
    newest: usize,
    events: Vec<G::Event>,
    checksummer: Checksummer,
}

struct Place<G: Game> {
    state: G::State,
    next_input: usize,
}

impl<G: Game> Place<G> {
    #[inline]
    fn copy_from(&mut self, other: &Self) {
        G::copy_state(black_box(&other.state), &mut self.state);
        black_box(&mut self.state);
        self.next_input = other.next_input;
    }
}

impl<G: Game> Workload<'_, G> {
    /// A runner at the start of the match, which it has saved.
    pub fn runner(&self) -> Runner<'_, G> {
        let start = || Place { state: self.start.clone(), next_input: 0 };
        Runner {
            workload: self,
            live: start(),
            saved: std::array::from_fn(|_| start()),
            newest: 0,
            events: Vec::new(),
            checksummer: Checksummer::new(),
        }
    }
}

impl<G: Game> Runner<'_, G> {
    /// Plays the next tick.
    #[inline(always)]
    pub fn tick(&mut self) {
        let Workload { game, inputs, choices, .. } = self.workload;
        if self.live.next_input == inputs.len() {
            self.rewind();
        }
        if !choices.is_empty() {
            self.choose();
        }
        let row = &inputs[self.live.next_input..][..game.players()];
        self.live.next_input += row.len();
        self.events.clear();
        game.step(&mut self.live.state, row, &mut self.events);
        black_box((&mut self.live.state, &mut self.events));
    }

    /// Copies the state over the oldest of [`ROLLBACK_TICKS`] saved ones.
    #[inline]
    pub fn save(&mut self) {
        self.newest = (self.newest + 1) % ROLLBACK_TICKS;
        self.saved[self.newest].copy_from(&self.live);
    }

    /// Goes back to the state that was saved last.
    #[inline]
    pub fn restore(&mut self) {
        self.live.copy_from(&self.saved[self.newest]);
    }

    /// Encodes and hashes the state.
    #[inline]
    pub fn checksum(&mut self) -> Checksum {
        black_box(self.checksummer.checksum(self.workload.game, black_box(&self.live.state)))
    }

    /// One restore, then [`ROLLBACK_TICKS`] times a tick, a save and a checksum.
    ///
    /// The next frame goes on from there. Playing the same ticks again would let the processor
    /// learn their branches, which flatters the result.
    #[inline]
    pub fn rollback_frame(&mut self) {
        self.restore();
        for _ in 0..ROLLBACK_TICKS {
            self.tick();
            self.save();
            self.checksum();
        }
    }

    /// The state.
    pub fn state(&self) -> &G::State {
        &self.live.state
    }

    #[cold]
    fn choose(&mut self) {
        for choice in self.workload.choices.get(&self.live.next_input).into_iter().flatten() {
            choice.apply(self.workload.game, &mut self.live.state);
        }
    }

    #[cold]
    pub(super) fn rewind(&mut self) {
        G::copy_state(&self.workload.start, &mut self.live.state);
        self.live.next_input = 0;
    }
}

impl<G: Game> fmt::Debug for Runner<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("state", self.state()).finish_non_exhaustive()
    }
}
