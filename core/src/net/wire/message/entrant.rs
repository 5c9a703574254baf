use serde::{Deserialize, Serialize};

use crate::game::MAX_PLAYERS;

/// The size of the largest of [`MatchOptions::with_choices`](crate::net::MatchOptions::with_choices).
pub const MAX_CHOICE_BYTES: usize = 64;

/// The size of the longest of [`MatchOptions::with_names`](crate::net::MatchOptions::with_names).
pub const MAX_NAME_BYTES: usize = 32;

/// A person who takes a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) choice: Vec<u8>,
}

impl Entrant {
    pub(crate) fn is_valid(&self) -> bool {
        self.name.len() <= MAX_NAME_BYTES && self.choice.len() <= MAX_CHOICE_BYTES
    }

    /// Whether they could be the players of one peer.
    pub(crate) fn are_valid(players: &[Self]) -> bool {
        (1..=MAX_PLAYERS).contains(&players.len()) && players.iter().all(Self::is_valid)
    }
}
