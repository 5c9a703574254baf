//! Bodies: boxes that solids carry, push and crush.

use serde::Serialize;

use super::PlatformId;
use crate::level::limits::{MAX_BODY_PX, MAX_SPEED_PX_PER_TICK};
use crate::level::{Level, Side, Sides, halvable};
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
    #[serde(skip)]
    pub(super) placements: Aside<u8>,
}

/// A value that is kept with the state and that no result depends on. It is not compared or encoded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aside<T>(pub(super) T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Aside<T> {}

impl Aside<u8> {
    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

impl Body {
    pub(super) fn new(rect: Rect) -> Self {
        let placements = Aside(0);
        Self { rect, velocity: Vec2::ZERO, contacts: Sides::NONE, ground: None, placements }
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

    /// A count that changes whenever the body gets somewhere without travelling: by a teleport, a
    /// respawn, a wrap or a new stage. Interpolate only between states in which it is the same.
    ///
    /// It is for drawing alone. No checksum covers it, and it is 0 in a state that was decoded, so a
    /// rule that reads it desyncs.
    pub fn placements(&self) -> u8 {
        self.placements.0
    }

    /// All that it touches in a move by its velocity, if nothing stops or carries it.
    #[inline(always)]
    pub(super) fn way(&self) -> Rect {
        self.rect.swept(self.velocity).grown(Fx::EPSILON)
    }

    /// Leaves the floor at `speed` upwards.
    pub(super) fn take_off(&mut self, speed: Fx) {
        (self.contacts, self.ground) = (self.contacts.without(Side::Bottom), None);
        self.set_velocity(Vec2::new(self.velocity.x, -speed));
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

/// Whether a body can have this size.
pub(super) fn is_body_size(size: Vec2, level: &Level) -> bool {
    let fits = |side: Fx, period: Fx| {
        (Fx::ONE..=Fx::int(MAX_BODY_PX)).contains(&side)
            && (period == Fx::ZERO || side * 2 <= period)
    };
    fits(size.x, level.wrap().x) && fits(size.y, level.wrap().y) && halvable(size) == size
}

/// Whether a body can be here. Both corners are checked, because a forged one may have wrapped.
#[inline]
pub(super) fn is_in_world(rect: Rect) -> bool {
    WORLD.contains_point(rect.min) && WORLD.contains_point(rect.max)
}
