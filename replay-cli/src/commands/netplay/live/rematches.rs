//! A new seed for each match of a room.

use foothold::net::{Room, RoomPhase};
use foothold::sim::Setup;

use crate::game::{Request, Tools};
use crate::output::note;

/// Only the program that opened the room has these, as no other knows the level argument.
pub(super) struct Rematches {
    /// It has the levels, which are not read again.
    request: Request,
    first: Setup,
    /// How many matches had been played when the room's game was made.
    played: u32,
}

impl Rematches {
    pub(super) fn new(request: Request, first: Setup) -> Self {
        Self { request, first, played: 0 }
    }

    /// Raises the seed by one after each match, as soon as the room allows it.
    pub(super) fn reseed<T: Tools>(&mut self, room: &mut Room<T::Game>) {
        let (played, last) = (room.match_count(), room.settings().and_then(|it| it.matches()));
        let is_due = played != self.played && last.is_none_or(|last| played < last);
        // Stating the settings again fails until everyone has left the match, and builds no game.
        if !is_due
            || room.phase() != RoomPhase::Lobby
            || room.set_settings(room.settings().unwrap_or_default()).is_err()
        {
            return;
        }
        self.played = played;
        let seed = self.first.seed().wrapping_add(played.into());
        self.request.set_setup(self.first.clone().with_seed(seed));
        if let Err(error) = T::build(&mut self.request).and_then(|game| Ok(room.set_game(game)?)) {
            note(format_args!("warning: the next match keeps the last one's seed: {error}"));
        }
    }
}
