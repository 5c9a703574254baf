//! Where players start.

use super::Facing;
use crate::math::Vec2;

/// Where a player starts: a `P` tile or a `[[spawn]]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawn {
    /// The middle of the player's bottom edge.
    pub feet: Vec2,
    /// The way that the player looks.
    pub facing: Facing,
}
