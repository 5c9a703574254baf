//! What a session needs from whatever produces its ticks.

use std::io::Write;
use std::time::Duration;

use crate::game::{Game, Tick};
use crate::present::Frame;
use crate::replay::{Recent, RecordOptions};
use crate::rollback::Notice;

/// What a [`Session`](super::Session) is doing. Online, its peer's status and its room's phase have
/// the details, such as how much has loaded or who paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Calling the others, or fetching the game.
    Connecting,
    /// Waiting for a match to start: for its players, or in a room between matches.
    Lobby,
    /// Getting into a match that is under way, or back into it. Any events are old, so mute them.
    CatchingUp,
    /// Ticks are passing.
    Running,
    /// Waiting for other players, in the middle of a match or at its close.
    Stalled,
    /// [Paused](super::Session::set_paused), here or by any player of the match.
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

    /// Whether its clock is this machine's alone, to stop or to speed up.
    fn owns_time(&self) -> bool {
        true
    }

    /// Asks the others who share its clock, and returns whether it may.
    fn ask_to_pause(&mut self, _is_paused: bool) -> bool {
        false
    }

    /// A count that changes when ticks that were shown are replaced, if they ever are.
    fn corrections(&self) -> Option<u64> {
        None
    }

    /// Returns whether it records at all.
    fn record_to(&mut self, _out: Sink, _options: &RecordOptions) -> bool {
        false
    }

    fn recent(&self) -> Option<&Recent<G>> {
        None
    }
}
