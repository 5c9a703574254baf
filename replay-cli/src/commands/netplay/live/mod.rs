//! `foothold host`, `join` and `watch`: set a match up, drive it, and report its end.

mod headless;
mod report;
mod setup;

use foothold::Game;
use foothold::net::Match;
use miette::Result;

use crate::commands::Answer;
use crate::destination::Destination;
use crate::game::Tools;
use crate::interrupt::Interrupt;
use crate::output::Output;
pub(super) use setup::{HostArgs, JoinArgs, WatchArgs};

/// A match that is set up, and has not been updated yet.
pub(super) struct Live<G: Game> {
    peer: Match<G>,
    recording: Option<Destination>,
    /// The code of its room on a server.
    room: Option<String>,
    /// How many play on this keyboard, or `None` for no window.
    window_players: Option<usize>,
}

pub(super) fn run<T: Tools>(mut live: Live<T::Game>, output: Output) -> Result<Answer> {
    match live.window_players {
        #[cfg(feature = "window")]
        Some(players) => match crate::window::show_match::<T>(live.peer, players) {
            Ok(peer) => live.peer = peer,
            Err(error) => {
                live.recording.into_iter().for_each(Destination::discard);
                return Err(error);
            }
        },
        _ => headless::drive::<T>(&mut live.peer, &Interrupt::watch()?),
    }
    report::conclude(live, output)
}
