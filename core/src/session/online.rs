//! A match as a session's source.

use std::time::Duration;

use super::source::{Phase, Sink, Source};
use crate::game::{Game, Tick};
use crate::net::{Match, Status};
use crate::present::Frame;
use crate::replay::{Recent, RecordOptions};
use crate::rollback::Notice;

impl<G: Game> Source<G> for Match<G> {
    fn update(&mut self, now: Duration, _: Option<Duration>, inputs: &[G::Input]) {
        self.update(now, inputs);
    }

    fn phase(&self) -> Phase {
        match self.status() {
            Status::Playing | Status::CarryingOn | Status::Watching => Phase::Running,
            Status::Paused { .. } => Phase::Paused,
            Status::Stalled | Status::Closing => Phase::Stalled,
            Status::Ended => Phase::Ended,
            _ => Phase::Waiting,
        }
    }

    fn frame(&self) -> Option<Frame<'_, G>> {
        Some(Frame::new(self.game()?, self.previous_state()?, self.state()?, self.blend().into()))
    }

    fn tick(&self) -> Tick {
        self.tick()
    }

    fn committed_tick(&self) -> Tick {
        self.committed_tick()
    }

    fn events(&self) -> &[Notice<G::Event>] {
        self.events()
    }

    fn leave(&mut self) {
        self.leave();
    }

    fn local_slots(&self) -> &[usize] {
        self.local_slots()
    }

    fn owns_time(&self) -> bool {
        false
    }

    fn corrections(&self) -> Option<u64> {
        Some(self.stats().rollbacks)
    }

    fn recent(&self) -> Option<&Recent<G>> {
        self.recent()
    }

    fn record_to(&mut self, out: Sink, options: &RecordOptions) {
        self.record_to(out, options);
    }
}
