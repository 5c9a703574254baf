//! What both short ways have.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};

use crate::codec::DecodeError;
use crate::game::{MAX_PLAYERS, Stored};
use crate::sim::Setup;

/// Anything that derives `Clone`, `Debug`, `Serialize` and `Deserialize`.
pub trait Data: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// Why some rules and a setup do not make a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidGame(pub(super) String);

impl From<InvalidGame> for DecodeError {
    fn from(error: InvalidGame) -> Self {
        Self::invalid(error.0)
    }
}

/// The version of the game `id` that a replay or a host runs.
pub(super) fn stored_version(stored: &Stored<'_>, id: &str) -> Result<u32, DecodeError> {
    stored.version(id).ok_or_else(|| DecodeError::invalid(format!("it names no version of {id}")))
}

pub(super) fn check_players(
    id: &str,
    allowed: RangeInclusive<usize>,
    players: usize,
) -> Result<(), InvalidGame> {
    let (least, most) = (1.max(*allowed.start()), MAX_PLAYERS.min(*allowed.end()));
    if (least..=most).contains(&players) {
        return Ok(());
    }
    let range = if least == most { format!("{most}") } else { format!("{least} to {most}") };
    Err(InvalidGame(format!("the number of players is {players}; in {id} it must be {range}")))
}

/// The setup's profiles by slot, so that a game handles them and a room's choices in one place.
pub(super) fn choices(setup: &Setup) -> impl Iterator<Item = (usize, &[u8])> {
    let named = |slot| Some((slot, setup.profile(slot).filter(|it| !it.is_empty())?.as_bytes()));
    (0..setup.players()).filter_map(named)
}
