//! Two consecutive states, and a clock that says when the next is due.

use std::time::Duration;

use crate::game::{Game, Tick};
use crate::present::Frame;
use crate::replay::Choice;
use crate::rollback::EventLedger;

/// A tick on the clock. Nanoseconds times the tick rate come to whole numbers of these parts, so
/// the clock never drifts.
const WHOLE: u64 = 1_000_000_000;

pub(super) struct Reel<G: Game> {
    pub(super) tick: Tick,
    pub(super) state: G::State,
    pub(super) ledger: EventLedger<G::Event>,
    previous: G::State,
    events: Vec<G::Event>,
    /// How much time has passed since `previous`.
    parts: u64,
}

impl<G: Game> Reel<G> {
    /// Stands still at the `state` after `tick`.
    pub(super) fn new(tick: Tick, state: G::State) -> Self {
        let (previous, ledger) = (state.clone(), EventLedger::new());
        Self { tick, state, ledger, previous, events: Vec::new(), parts: WHOLE }
    }

    pub(super) fn pass(&mut self, game: &G, time: Duration) {
        self.parts += time.as_nanos() as u64 * u64::from(game.tick_rate());
    }

    /// Whether a tick is due, which the caller then plays. Past the end, time stops.
    pub(super) fn take_due(&mut self, is_at_end: bool) -> bool {
        let is_due = self.parts > WHOLE && !is_at_end;
        self.parts = if is_due { self.parts - WHOLE } else { self.parts.min(WHOLE) };
        is_due
    }

    pub(super) fn set_blend(&mut self, blend: f64) {
        self.parts = (blend * WHOLE as f64).round() as u64;
    }

    /// Steps without telling of the events.
    pub(super) fn skip(&mut self, game: &G, choices: &[Choice], inputs: &[Option<G::Input>]) {
        G::copy_state(&self.state, &mut self.previous);
        choices.iter().for_each(|choice| choice.apply(game, &mut self.state));
        self.events.clear();
        game.step(&mut self.state, inputs, &mut self.events);
        self.tick += 1;
    }

    pub(super) fn play(&mut self, game: &G, choices: &[Choice], inputs: &[Option<G::Input>]) {
        self.skip(game, choices, inputs);
        self.ledger.confirm(self.tick, &self.events);
    }

    pub(super) fn frame<'a>(&'a self, game: &'a G) -> Frame<'a, G> {
        Frame::new(game, &self.previous, &self.state, self.parts as f64 / WHOLE as f64)
    }
}
