//! A match as a session's source.

use std::time::Duration;

use super::source::{Phase, Sink, Source};
use crate::game::{Game, Tick};
use crate::net::{Match, Status};
use crate::present::Frame;
use crate::replay::{Recent, RecordOptions};
use crate::rollback::Notice;

/// Any player can. Only a player knows how long a pause has left.
pub(super) fn can_resume<G: Game>(peer: &Match<G>) -> bool {
    peer.status().is_playing() || matches!(peer.status(), Status::Paused { left: Some(_), .. })
}

impl<G: Game> Source<G> for Match<G> {
    fn update(&mut self, now: Duration, _: Option<Duration>, inputs: &[G::Input]) {
        self.update(now, inputs);
    }

    fn phase(&self) -> Phase {
        match self.status() {
            Status::Connecting | Status::Loading { .. } if self.tick() == 0 => Phase::Connecting,
            Status::Waiting { .. } => Phase::Lobby,
            Status::Connecting | Status::Loading { .. } | Status::CatchingUp | Status::TooSlow => {
                Phase::CatchingUp
            }
            Status::Playing | Status::CarryingOn | Status::Watching => Phase::Running,
            Status::Paused { .. } => Phase::Paused,
            Status::Stalled | Status::Closing => Phase::Stalled,
            Status::Ended => Phase::Ended,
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

    fn ask_to_pause(&mut self, is_paused: bool) -> bool {
        if is_paused {
            return self.pause();
        }
        self.resume();
        can_resume(self)
    }

    fn corrections(&self) -> Option<u64> {
        Some(self.stats().rollbacks)
    }

    fn recent(&self) -> Option<&Recent<G>> {
        self.recent()
    }

    fn record_to(&mut self, out: Sink, options: &RecordOptions) -> bool {
        self.record_to(out, options);
        true
    }
}
