//! What a room needs on every frame, with a window or without.

use foothold::net::{Match, Room};

use super::rematches::Rematches;
use super::report::Reporter;
use crate::game::Tools;
use crate::room::Steward;

pub(super) struct Chores {
    pub(super) reporter: Reporter,
    pub(super) rematches: Option<Rematches>,
}

impl<T: Tools> Steward<T> for Chores {
    fn attend(&mut self, room: &mut Room<T::Game>) -> Vec<String> {
        self.rematches.iter_mut().for_each(|rematches| rematches.reseed::<T>(room));
        self.reporter.follow(room)
    }

    fn take(&mut self, played: Match<T::Game>) {
        self.reporter.report(played);
    }
}
