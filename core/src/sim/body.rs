//! Bodies: boxes that solids carry, push and crush.

use serde::Serialize;

use super::PlatformId;
use crate::level::limits::{MAX_BODY_PX, MAX_SPEED_PX_PER_TICK};
use crate::level::{Side, Sides, halvable};
use crate::math::{Fx, Rect, Vec2};

/// The most extra bodies at one time.
pub const MAX_EXTRA_BODIES: usize = 65_536;

/// A body that leaves this dies, so no position can grow without bound. No platform comes near it.
pub(super) const WORLD: Rect =
    Rect { min: Vec2::int(-16_000_000, -16_000_000), max: Vec2::int(16_000_000, 16_000_000) };

pub(super) const MAX_SPEED: Fx = Fx::int(MAX_SPEED_PX_PER_TICK);

/// The part of a player, enemy or crate that collides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Body {
    pub(super) rect: Rect,
    pub(super) velocity: Vec2,
    pub(super) contacts: Sides,
    pub(super) ground: Option<PlatformId>,
}

impl Body {
    pub(super) fn new(rect: Rect) -> Self {
        Self { rect, velocity: Vec2::ZERO, contacts: Sides::NONE, ground: None }
    }

    /// Where it is.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Its own velocity in pixels a tick, without that of a platform that carries it.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Whether this side of the body is against a solid.
    #[inline]
    pub fn touches(&self, side: Side) -> bool {
        self.contacts.contains(side)
    }

    /// Whether it stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.touches(Side::Bottom)
    }

    /// The platform that it stands on; of several, the first in the level.
    pub fn ground(&self) -> Option<PlatformId> {
        self.ground
    }

    /// -1 for a wall on the left, 1 for one on the right.
    #[inline]
    pub(super) fn touches_wall(&self, direction: i32) -> bool {
        (direction < 0) & self.touches(Side::Left) | (direction > 0) & self.touches(Side::Right)
    }

    #[inline]
    pub(super) fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = velocity.map(|part| part.limit(MAX_SPEED));
    }
}

/// What an extra body is like. It keeps its horizontal velocity until it meets a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BodyOptions {
    /// Added to its downward speed on each tick, in pixels a tick.
    pub gravity: Fx,
    /// Its top falling speed, in pixels a tick.
    pub max_fall_speed: Fx,
    /// Whether hazards destroy it.
    pub harmed_by_hazards: bool,
}

impl BodyOptions {
    /// No gravity, and harmed by hazards. [`View::falling`](super::View::falling) gives the options
    /// of a body that falls as players do.
    pub const WEIGHTLESS: Self =
        Self { gravity: Fx::ZERO, max_fall_speed: Fx::ZERO, harmed_by_hazards: true };

    pub(super) fn within_limits(self) -> Self {
        let limit = |value: Fx| value.clamp(Fx::ZERO, MAX_SPEED);
        Self { gravity: limit(self.gravity), max_fall_speed: limit(self.max_fall_speed), ..self }
    }
}

/// A body that is not a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Extra {
    pub(super) number: u32,
    pub(super) body: Body,
    pub(super) options: BodyOptions,
}

/// Whether a body can have this size.
pub(super) fn is_body_size(size: Vec2) -> bool {
    let range = Fx::ONE..=Fx::int(MAX_BODY_PX);
    range.contains(&size.x) && range.contains(&size.y) && halvable(size) == size
}

/// Whether a body can be here. Both corners are checked, because a forged one may have wrapped.
#[inline]
pub(super) fn is_in_world(rect: Rect) -> bool {
    WORLD.contains(Rect::between(rect.min, rect.max))
}
