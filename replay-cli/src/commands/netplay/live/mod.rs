//! `foothold host`, `join` and `watch`: set a room up, drive it, and report each match.

mod address;
mod headless;
mod recordings;
mod report;
mod setup;

use foothold::Game;
use foothold::net::Room;
use miette::Result;

use crate::commands::Answer;
use crate::game::Tools;
use crate::interrupt::Interrupt;
use crate::output::Output;
use recordings::Recordings;
use report::Reporter;
pub(super) use setup::{HostArgs, JoinArgs, WatchArgs};

/// A room that is set up, and has not been updated yet.
pub(super) struct Live<G: Game> {
    room: Room<G>,
    recordings: Recordings,
    /// The room's code on a server.
    code: Option<String>,
    /// How many play on this keyboard, or `None` for no window.
    window_players: Option<usize>,
}

pub(super) fn run<T: Tools>(live: Live<T::Game>, output: Output) -> Result<Answer> {
    let Live { mut room, recordings, code, window_players } = live;
    let mut reporter = Reporter::new(recordings, code.clone(), output);
    match window_players {
        #[cfg(feature = "window")]
        Some(players) => {
            let report = |reporter: &mut Reporter, played| reporter.report(played);
            (room, reporter) =
                crate::window::show_room::<T, _>(room, players, code, (reporter, report))?;
        }
        _ => headless::drive::<T>(&mut room, &mut reporter, &Interrupt::watch()?),
    }
    reporter.conclude(room)
}
