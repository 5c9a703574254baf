//! `foothold host`, `join` and `watch`: set a match up, drive it, and report its end.

mod headless;
mod report;
mod setup;

use foothold::net::Match;
use foothold::sim::Platformer;
use miette::Result;

use crate::commands::Answer;
use crate::destination::Destination;
use crate::interrupt::Interrupt;
use crate::output::Output;
pub(super) use setup::{HostArgs, JoinArgs, WatchArgs};

/// A match that is set up, and has not been updated yet.
pub(super) struct Live {
    peer: Match<Platformer>,
    recording: Option<Destination>,
    /// How many play on this keyboard, or `None` for no window.
    window_players: Option<usize>,
}

pub(super) fn run(mut live: Live, output: Output) -> Result<Answer> {
    match live.window_players {
        #[cfg(feature = "window")]
        Some(players) => match crate::window::show_match(live.peer, players) {
            Ok(peer) => live.peer = peer,
            Err(error) => {
                live.recording.into_iter().for_each(Destination::discard);
                return Err(error);
            }
        },
        _ => headless::drive(&mut live.peer, &Interrupt::watch()?),
    }
    report::conclude(live, output)
}
