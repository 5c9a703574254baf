//! `foothold host`, `join` and `watch`: set a room up, drive it, and report each match.

mod address;
mod args;
mod chores;
mod headless;
mod played;
mod recordings;
mod rematches;
mod report;
mod setup;

use miette::Result;

use crate::Answer;
use crate::game::Tools;
use crate::interrupt::Interrupt;
use crate::output::Output;
pub(super) use args::{HostArgs, JoinArgs, WatchArgs};
use chores::Chores;
use report::Reporter;
use setup::Live;

pub(super) fn run<T: Tools>(live: Live<T::Game>, output: Output) -> Result<Answer> {
    let Live { mut room, recordings, rematches, code, window_players } = live;
    let reporter = Reporter::new(recordings, code.clone(), output);
    let mut chores = Chores { reporter, rematches };
    match window_players {
        #[cfg(feature = "window")]
        Some(players) => {
            (room, chores) = crate::window::show_room::<T, _>(room, players, code, chores)?;
        }
        _ => headless::drive::<T>(&mut room, &mut chores, &Interrupt::watch()?),
    }
    chores.reporter.conclude(room)
}
