//! The levels and the setup of a match.

use std::sync::Arc;

use super::{Body, MAX_STAGES, Player, Setup, SetupError};
use crate::game::MAX_PLAYERS;
use crate::level::Level;
use crate::math::Rect;

/// One or several levels and a [`Setup`]. Clones share the levels.
///
/// As a [`Game`](crate::Game) it is a race: when all who are present have reached a goal, the next stage begins,
/// and after the last the match is over. A game with rules of its own holds one, and steps it
/// through a [`World`](super::World).
#[derive(Clone, Debug)]
pub struct Platformer {
    stages: Arc<[Level]>,
    setup: Setup,
}

impl Platformer {
    /// A match on one level.
    ///
    /// # Errors
    ///
    /// If the number of players is out of range, or the level lacks a chosen profile.
    pub fn new(level: Level, setup: Setup) -> Result<Self, SetupError> {
        Self::with_stages(vec![level], setup)
    }

    /// A match on several levels, which starts on the first.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or if the levels' number is out of range or their tick rates differ.
    pub fn with_stages(stages: Vec<Level>, setup: Setup) -> Result<Self, SetupError> {
        Self::checked(stages.into(), setup)
    }

    /// A match on the same levels with another setup.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_setup(&self, setup: Setup) -> Result<Self, SetupError> {
        Self::checked(Arc::clone(&self.stages), setup)
    }

    fn checked(stages: Arc<[Level]>, setup: Setup) -> Result<Self, SetupError> {
        if !(1..=MAX_PLAYERS).contains(&setup.players) {
            return Err(SetupError::Players(setup.players));
        } else if !(1..=MAX_STAGES).contains(&stages.len()) {
            return Err(SetupError::Stages(stages.len()));
        } else if let Some((&slot, _)) = setup.profiles.range(setup.players..).next() {
            return Err(SetupError::Slot(slot));
        }
        for (stage, level) in stages.iter().enumerate() {
            if level.def().tick_rate != stages[0].def().tick_rate {
                return Err(SetupError::TickRate(stage));
            }
            if let Some(name) =
                setup.profiles.values().find(|name| level.profile_named(name).is_none())
            {
                let known =
                    level.def().profiles.iter().map(|profile| profile.name.clone()).collect();
                return Err(SetupError::Profile { stage, name: name.clone(), known });
            }
        }
        Ok(Self { stages, setup })
    }

    /// The levels.
    #[inline]
    pub fn stages(&self) -> &[Level] {
        &self.stages
    }

    /// The setup.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// A player who waits at their spawn, with `profile` or else that of the setup.
    pub(super) fn new_player(&self, stage: usize, slot: usize, profile: Option<u8>) -> Player {
        let level = &self.stages[stage];
        let chosen = || level.profile_named(self.setup.profile(slot)?);
        let profile = profile.or_else(chosen).unwrap_or(0);
        let spawn = level.spawns()[slot % level.spawns().len()];
        let rect = Rect::standing_on(spawn.feet, level.tuning(profile).size);
        Player::new(Body::new(rect), spawn.facing, profile)
    }
}
