//! What kind of thing an extra body is.

use serde::Serialize;

use super::body::MAX_SPEED;
use super::{BodyId, Class};
use crate::math::Fx;

/// What an extra body is like. Start from [`WEIGHTLESS`](Self::WEIGHTLESS) or
/// [`View::falling`](super::View::falling), and set fields or chain the methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BodyOptions {
    /// Added to its downward speed on each tick, in pixels a tick.
    pub gravity: Fx,
    /// Its top falling speed, in pixels a tick.
    pub max_fall_speed: Fx,
    /// Whether hazards destroy it.
    pub harmed_by_hazards: bool,
    /// What it is to your game.
    pub class: Class,
    /// Taken from its horizontal speed on each tick on a floor, in pixels a tick. Without any, it
    /// keeps that speed until it meets a wall.
    pub friction: Fx,
    /// Whether it works switches, and starts platforms moving or crumbling.
    pub triggers: bool,
    /// Whether it blocks other solid bodies, and can be stood on. A projectile is never solid.
    pub solid: bool,
    /// Whether solid bodies that move into it push it along, if it is solid.
    pub pushable: bool,
    /// Makes it a projectile, which goes straight until it hits something, and then does this.
    pub projectile: Option<Impact>,
    /// Whether a projectile also hits players and other bodies. It never hits a projectile.
    pub hits_bodies: bool,
    /// The one body that a projectile passes through.
    pub owner: Option<BodyId>,
}

/// What becomes of a projectile that hits something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Impact {
    /// It stays there and rides along, until that thing goes or a solid knocks it off.
    Stick,
    /// It stops, and is an ordinary body from then on.
    Drop,
    /// It is destroyed.
    Vanish,
}

impl BodyOptions {
    /// No gravity, and harmed by hazards. [`View::falling`](super::View::falling) gives the options
    /// of a body that falls as players do.
    pub const WEIGHTLESS: Self = Self {
        gravity: Fx::ZERO,
        max_fall_speed: Fx::ZERO,
        harmed_by_hazards: true,
        class: Class::NONE,
        friction: Fx::ZERO,
        triggers: true,
        solid: false,
        pushable: false,
        projectile: None,
        hits_bodies: false,
        owner: None,
    };

    /// The same with this class.
    #[must_use]
    pub const fn of_class(self, class: Class) -> Self {
        Self { class, ..self }
    }

    /// The same as a crate: solid and pushable.
    #[must_use]
    pub const fn pushable(self) -> Self {
        Self { solid: true, pushable: true, ..self }
    }

    /// The same as a projectile that hits all bodies but its owner, triggers nothing and passes
    /// hazards.
    #[must_use]
    pub const fn shot(self, impact: Impact, owner: Option<BodyId>) -> Self {
        let (triggers, harmed_by_hazards) = (false, false);
        Self {
            projectile: Some(impact),
            hits_bodies: true,
            owner,
            triggers,
            harmed_by_hazards,
            ..self
        }
    }

    pub(super) fn within_limits(self) -> Self {
        let limit = |value: Fx| value.clamp(Fx::ZERO, MAX_SPEED);
        let is_slot = |id: &BodyId| !matches!(id, BodyId::Player(crate::game::MAX_PLAYERS..));
        Self {
            gravity: limit(self.gravity),
            max_fall_speed: limit(self.max_fall_speed),
            friction: limit(self.friction),
            solid: self.solid && self.projectile.is_none(),
            owner: self.owner.filter(is_slot),
            ..self
        }
    }

    /// Whether it sets only what the first release had.
    #[inline]
    pub(super) fn is_basic(&self) -> bool {
        let Self { gravity, max_fall_speed, harmed_by_hazards, .. } = *self;
        *self == Self { gravity, max_fall_speed, harmed_by_hazards, ..Self::WEIGHTLESS }
    }
}
