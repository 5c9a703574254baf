//! Play with everyone on one machine.

use std::mem;
use std::time::Duration;

use super::reel::Reel;
use super::source::{Phase, Sink, Source};
use crate::game::{Game, Latch, MAX_PLAYERS, Tick, as_stored};
use crate::present::Frame;
use crate::replay::{Ending, Recent, RecordError, RecordOptions, Recorder};
use crate::rollback::Notice;

pub(super) struct Local<G: Game> {
    game: G,
    reel: Reel<G>,
    slots: Vec<usize>,
    latch: Latch<G::Input>,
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
            latch: Latch::new(),
            has_left: false,
            recorder: None,
            recorded: Ok(()),
            recent: None,
        }
    }

    pub(super) fn keep_recent(&mut self, span: Duration) {
        self.recent = Some(Recent::new(&self.game, span, self.reel.tick, &self.reel.state));
    }

    pub(super) fn restart(&mut self) -> Result<(), RecordError> {
        let recorded = self.finish();
        (self.reel, self.latch) = (Reel::new(0, self.game.start()), Latch::new());
        self.has_left = false;
        if let Some(recent) = &mut self.recent {
            recent.start_over(0, &self.reel.state);
        }
        recorded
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
        self.latch.offer(inputs);
        self.reel.pass(&self.game, played);
        while self.reel.take_due(self.is_at_end()) {
            let inputs = self.latch.take();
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

    fn record_to(&mut self, out: Sink, options: &RecordOptions) -> bool {
        self.close_recording();
        match Recorder::resume(&self.game, out, options, self.reel.tick, &self.reel.state) {
            Ok(recorder) => self.recorder = Some(recorder),
            Err(error) => self.fail(error),
        }
        true
    }

    fn recent(&self) -> Option<&Recent<G>> {
        self.recent.as_ref()
    }
}
