//! What the window and the headless driver of a room have in common.

use foothold::net::{Match, Room};

use crate::game::Tools;

/// Does the part of a room's work that is not to be seen, such as its files.
pub(crate) trait Steward<T: Tools>: 'static {
    /// Called after each update. Returns the warnings that it has printed, for a window to show.
    fn attend(&mut self, room: &mut Room<T::Game>) -> Vec<String>;

    /// Takes each match, once its result has been seen.
    fn take(&mut self, played: Match<T::Game>);
}
