//! What a session needs from whatever produces its ticks.

use std::io::Write;
use std::time::Duration;

use crate::game::{Game, Tick};
use crate::present::Frame;
use crate::replay::{Recent, RecordError, RecordOptions};
use crate::rollback::Notice;

/// What a [`Session`](super::Session) is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Connecting, in a lobby, loading or catching up. Any events are old, so mute them.
    Waiting,
    /// Ticks are passing.
    Running,
    /// Waiting for other players, in the middle of a match or at its close.
    Stalled,
    /// [Paused](super::Session::set_paused).
    Paused,
    /// The match is over or was left, or the replay is at its end.
    Ended,
}

pub(super) type Sink = Box<dyn Write + Send + Sync>;

pub(super) trait Source<G: Game> {
    /// `played` is the game's time since the last update, or `None` while it is paused.
    fn update(&mut self, now: Duration, played: Option<Duration>, inputs: &[G::Input]);

    fn phase(&self) -> Phase;

    fn frame(&self) -> Option<Frame<'_, G>>;

    fn tick(&self) -> Tick;

    fn committed_tick(&self) -> Tick {
        self.tick()
    }

    fn events(&self) -> &[Notice<G::Event>];

    fn leave(&mut self);

    fn local_slots(&self) -> &[usize] {
        &[]
    }

    /// Whether it may pause.
    fn owns_time(&self) -> bool {
        true
    }

    /// A count that changes when ticks that were shown are replaced, if they ever are.
    fn corrections(&self) -> Option<u64> {
        None
    }

    fn restart(&mut self) -> Result<(), RecordError> {
        Ok(())
    }

    fn record_to(&mut self, _out: Sink, _options: &RecordOptions) {}

    fn recent(&self) -> Option<&Recent<G>> {
        None
    }
}
