use serde::Serialize;

use super::PlatformId;
use crate::math::Vec2;

/// A point that is fixed to a platform, or to the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Pin {
    pub(super) platform: Option<PlatformId>,
    /// From the platform's corner, or from the level's origin.
    pub(super) offset: Vec2,
}

/// A corner that a rope goes round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Bend {
    pub(super) slot: u8,
    pub(super) pin: Pin,
    /// Which way the rope turns there, on its way from the hook: 1 for clockwise, or -1.
    pub(super) turn: i8,
}
