//! Play with everyone on one machine.

use std::time::Duration;
use std::{array, mem};

use super::reel::Reel;
use super::source::{Phase, Sink, Source};
use crate::game::{Game, GameInput, MAX_PLAYERS, Tick, as_stored};
use crate::present::Frame;
use crate::replay::{Ending, Recent, RecordError, RecordOptions, Recorder};
use crate::rollback::Notice;

pub(super) struct Local<G: Game> {
    game: G,
    reel: Reel<G>,
    slots: Vec<usize>,
    /// What each player has held since the last tick.
    unused: Option<[G::Input; MAX_PLAYERS]>,
    has_left: bool,
    recorder: Option<Recorder<G, Sink>>,
    recorded: Result<(), RecordError>,
    recent: Option<Recent<G>>,
}

impl<G: Game> Local<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            reel: Reel::new(0, game.start()),
            slots: (0..game.players()).collect(),
            game,
            unused: None,
            has_left: false,
            recorder: None,
            recorded: Ok(()),
            recent: None,
        }
    }

    pub(super) fn keep_recent(&mut self, span: Duration) {
        self.recent = Some(Recent::new(&self.game, span, self.reel.tick, &self.reel.state));
    }

    pub(super) fn finish(&mut self) -> Result<(), RecordError> {
        self.close_recording();
        mem::replace(&mut self.recorded, Ok(()))
    }

    fn is_at_end(&self) -> bool {
        self.has_left || self.reel.tick == Tick::MAX || self.game.is_over(&self.reel.state)
    }

    fn play(&mut self, held: [G::Input; MAX_PLAYERS]) {
        // What a replay cannot store must not be played.
        let inputs = &held.map(|input| Some(as_stored(input)))[..self.slots.len()];
        self.reel.play(&self.game, &[], inputs);
        if let Some(recent) = &mut self.recent {
            recent.push(inputs, &self.reel.state);
        }
        if let Some(recorder) = &mut self.recorder
            && let Err(error) = recorder.record(&self.game, inputs, &self.reel.state)
        {
            self.fail(error);
        }
    }

    fn close_recording(&mut self) {
        let Some(recorder) = self.recorder.take() else { return };
        let state = &self.reel.state;
        let ending = if self.game.is_over(state) { Ending::MatchOver } else { Ending::Stopped };
        if let Err(error) = recorder.finish(&self.game, state, ending) {
            self.fail(error);
        }
    }

    fn fail(&mut self, error: RecordError) {
        self.recorder = None;
        if self.recorded.is_ok() {
            self.recorded = Err(error);
        }
    }
}

impl<G: Game> Source<G> for Local<G> {
    fn update(&mut self, _: Duration, played: Option<Duration>, inputs: &[G::Input]) {
        self.reel.ledger.clear_notices();
        let Some(played) = played else { return };
        let held: [_; MAX_PLAYERS] =
            array::from_fn(|slot| inputs.get(slot).copied().unwrap_or_default());
        let latch =
            |unused: [_; MAX_PLAYERS]| array::from_fn(|slot| held[slot].latch(unused[slot]));
        self.unused = Some(self.unused.map_or(held, latch));
        self.reel.pass(&self.game, played);
        while self.reel.take_due(self.is_at_end()) {
            let inputs = self.unused.take().unwrap_or(held);
            self.play(inputs);
        }
        if self.is_at_end() {
            self.close_recording();
        }
    }

    fn phase(&self) -> Phase {
        if self.is_at_end() { Phase::Ended } else { Phase::Running }
    }

    fn frame(&self) -> Option<Frame<'_, G>> {
        Some(self.reel.frame(&self.game))
    }

    fn tick(&self) -> Tick {
        self.reel.tick
    }

    fn events(&self) -> &[Notice<G::Event>] {
        self.reel.ledger.notices()
    }

    fn leave(&mut self) {
        self.has_left = true;
        self.close_recording();
    }

    fn local_slots(&self) -> &[usize] {
        &self.slots
    }

    fn restart(&mut self) -> Result<(), RecordError> {
        let recorded = self.finish();
        (self.reel, self.unused, self.has_left) = (Reel::new(0, self.game.start()), None, false);
        if let Some(recent) = &mut self.recent {
            recent.start_over(0, &self.reel.state);
        }
        recorded
    }

    fn record_to(&mut self, out: Sink, options: &RecordOptions) {
        self.close_recording();
        match Recorder::resume(&self.game, out, options, self.reel.tick, &self.reel.state) {
            Ok(recorder) => self.recorder = Some(recorder),
            Err(error) => self.fail(error),
        }
    }

    fn recent(&self) -> Option<&Recent<G>> {
        self.recent.as_ref()
    }
}
