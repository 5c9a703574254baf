//! Messages between a guest and a host or player.

use serde::{Deserialize, Serialize};

use super::blobs::Offer;
use super::entrant::Entrant;
use super::playing::Hold;
use super::voting::Roster;
use crate::game::{Game, GameInput, Version};
use crate::net::wire::set::Set;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(crate) build: Build,
    /// `None` from a spectator.
    pub(crate) wish: Option<Wish>,
    /// Its room, if there is one, speaks for it.
    pub(crate) is_in_room: bool,
}

/// What two programs must share to play together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    pub(crate) game: String,
    pub(crate) versions: Vec<Version>,
    pub(crate) input_bytes: u8,
}

impl Build {
    pub(crate) fn of<G: Game>() -> Self {
        let input_bytes = G::Input::BYTES as u8;
        Self { game: G::ID.to_owned(), versions: G::VERSIONS.to_vec(), input_bytes }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Wish {
    /// One for each of the guest's players.
    pub(crate) players: Vec<Entrant>,
    pub(crate) first_slot: Option<u8>,
    pub(crate) has_game: bool,
    /// The slots that it is ready to take now, in a match that is under way.
    pub(crate) claim: Set,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Denial {
    Build(Build),
    Full,
    Locked,
    Kicked,
    /// What the game has against a choice.
    Choice(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) roster: Roster,
    pub(crate) offer: Offer,
    /// The members that the sender does not hear, while it has no majority without them.
    pub(crate) missing: Set,
    /// Those of their slots that this guest may inherit.
    pub(crate) vacant: Set,
    pub(crate) hold: Option<Hold>,
}
