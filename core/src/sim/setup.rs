//! What varies between matches on the same levels.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::MAX_PLAYERS;

/// The most levels in one match.
pub const MAX_STAGES: usize = 256;

/// The players and the seed of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Setup {
    pub(super) players: usize,
    pub(super) seed: u64,
    /// By slot.
    pub(super) profiles: BTreeMap<usize, String>,
}

impl Setup {
    /// This many players with the level's `[player]` tuning, and seed 0.
    pub fn new(players: usize) -> Self {
        Self { players, seed: 0, profiles: BTreeMap::new() }
    }

    /// Sets the seed of [`World::random`](super::World::random).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives a slot one of the levels' `[profiles]`.
    #[must_use]
    pub fn with_profile(mut self, slot: usize, name: impl Into<String>) -> Self {
        self.profiles.insert(slot, name.into());
        self
    }

    /// The number of player slots.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The profile that a slot starts with.
    pub fn profile(&self, slot: usize) -> Option<&str> {
        self.profiles.get(&slot).map(String::as_str)
    }
}

/// Why levels and a [`Setup`] do not make a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Too few or too many players.
    #[error("a match has 1 to {MAX_PLAYERS} players, not {0}")]
    Players(usize),
    /// Too few or too many levels.
    #[error("a match has 1 to {MAX_STAGES} stages, not {0}")]
    Stages(usize),
    /// The stage with this number has another tick rate than the first.
    #[error("stage {0} has another tick rate than stage 0")]
    TickRate(usize),
    /// A profile was given to a slot past the last.
    #[error("player {0} has a profile, but is not in the match")]
    Slot(usize),
    /// A level lacks a profile that a player starts with.
    #[error("stage {stage} has no profile {name:?}; its profiles are {known:?}")]
    #[non_exhaustive]
    Profile {
        /// Which level.
        stage: usize,
        /// The profile that was asked for.
        name: String,
        /// Those that the level has.
        known: Vec<String>,
    },
}
