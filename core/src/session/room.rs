//! A room as a session's source.

use std::time::Duration;

use super::online::can_resume;
use super::source::{Phase, Sink, Source};
use crate::game::{Game, Tick};
use crate::net::{Match, Room, RoomPhase};
use crate::present::Frame;
use crate::replay::{Recent, RecordOptions};
use crate::rollback::Notice;

/// Between matches, the last one stays on the screen.
fn shown<G: Game>(room: &Room<G>) -> &Match<G> {
    room.previous().filter(|_| room.phase() != RoomPhase::Playing).unwrap_or(room.current())
}

impl<G: Game> Source<G> for Room<G> {
    fn update(&mut self, now: Duration, _: Option<Duration>, inputs: &[G::Input]) {
        self.update(now, inputs);
    }

    fn phase(&self) -> Phase {
        match (self.phase(), Source::phase(self.current())) {
            (RoomPhase::Connecting, _) => Phase::Connecting,
            (RoomPhase::Lobby | RoomPhase::Starting { .. }, _) => Phase::Lobby,
            (RoomPhase::Playing, Phase::Connecting | Phase::Lobby) => Phase::CatchingUp,
            (RoomPhase::Playing, Phase::Ended) => Phase::Stalled,
            (RoomPhase::Playing, phase) => phase,
            (RoomPhase::Ended, _) => Phase::Ended,
        }
    }

    fn frame(&self) -> Option<Frame<'_, G>> {
        shown(self).frame()
    }

    fn tick(&self) -> Tick {
        shown(self).tick()
    }

    fn committed_tick(&self) -> Tick {
        shown(self).committed_tick()
    }

    fn events(&self) -> &[Notice<G::Event>] {
        self.current().events()
    }

    fn leave(&mut self) {
        self.leave();
    }

    fn local_slots(&self) -> &[usize] {
        self.current().local_slots()
    }

    fn owns_time(&self) -> bool {
        false
    }

    fn ask_to_pause(&mut self, is_paused: bool) -> bool {
        if is_paused {
            return self.pause();
        }
        self.resume();
        can_resume(self.current())
    }

    fn corrections(&self) -> Option<u64> {
        shown(self).corrections()
    }

    fn recent(&self) -> Option<&Recent<G>> {
        shown(self).recent()
    }

    /// One writer holds one replay, so it gets the next match's.
    fn record_to(&mut self, out: Sink, options: &RecordOptions) -> bool {
        let mut out = Some(out);
        self.record_with(
            move |_| Ok(out.take().unwrap_or_else(|| Box::new(std::io::sink()))),
            options,
        );
        true
    }
}
