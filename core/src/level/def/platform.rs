use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::math::{Fx, Vec2};

/// A box and its components. Any mix of them works.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlatformDef {
    /// Unique among the level's platforms.
    pub id: String,
    /// Point A: where its top-left corner is placed.
    pub at: Vec2,
    /// Width and height.
    pub size: Vec2,
    /// Whether it only stops bodies that come from above.
    pub one_way: bool,
    /// The sides that take a hook.
    pub grapple_sides: Sides,
    /// How it moves, if it does.
    pub motion: Option<MotionDef>,
    /// How it crumbles, if it does.
    pub crumble: Option<CrumbleDef>,
}

impl PlatformDef {
    /// A still, solid box.
    pub fn new(id: impl Into<String>, at: Vec2, size: Vec2) -> Self {
        let (id, grapple_sides) = (id.into(), Sides::NONE);
        Self { id, at, size, one_way: false, grapple_sides, motion: None, crumble: None }
    }
}

/// How a platform moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MotionDef {
    /// Where it goes.
    pub path: PathDef,
    /// Its mean speed along the path, in pixels a second.
    pub speed: Fx,
    /// Where it starts, from 0 to 1: a share of the time from A to the far end, or of a lap.
    pub progress: Fx,
    /// Whether it slows down near both ends of each leg.
    pub easing: bool,
    /// How long it pauses at the end of each leg.
    pub wait: Duration,
}

impl MotionDef {
    /// Steady motion that starts at A.
    pub fn new(path: PathDef, speed: Fx) -> Self {
        Self { path, speed, progress: Fx::ZERO, easing: false, wait: Duration::ZERO }
    }
}

/// The shape of a platform's path. Offsets and points are relative to A.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PathDef {
    /// Straight to B and back.
    Line {
        /// From A to B.
        offset: Vec2,
    },
    /// To B and back, weaving across the line.
    Sine {
        /// From A to B.
        offset: Vec2,
        /// How far it strays: first upwards, or rightwards on an upright line. Negative flips that.
        amplitude: Fx,
        /// Waves from A to B, in steps of a half, so that it ends on B.
        waves: Fx,
    },
    /// Round and round through A.
    Circle {
        /// From A to the centre.
        offset: Vec2,
        /// Which way round, as seen on screen.
        clockwise: bool,
    },
    /// From A through each point in turn.
    Waypoints {
        /// The ends of the legs.
        points: Vec<Vec2>,
        /// Whether it goes from the last point straight to A, rather than back the way it came.
        looped: bool,
    },
}

/// How a platform crumbles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrumbleDef {
    /// From the trigger until it is `crumbling`.
    pub time_before_crumble: Duration,
    /// From then until it is `removed`.
    pub crumble_time: Duration,
    /// From then until it is `respawning`.
    pub respawn_time: Duration,
    /// What starts a cycle.
    pub trigger: CrumbleTrigger,
    /// How far into its cycle a [`CrumbleTrigger::Timer`] platform starts.
    pub phase: Duration,
}

impl Default for CrumbleDef {
    fn default() -> Self {
        Self {
            time_before_crumble: Duration::from_millis(750),
            crumble_time: Duration::from_millis(500),
            respawn_time: Duration::from_secs(3),
            trigger: CrumbleTrigger::Stand,
            phase: Duration::ZERO,
        }
    }
}

/// What makes a platform crumble.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CrumbleTrigger {
    /// A body that stands on it.
    Stand,
    /// A body against any side, or a hook.
    Touch,
    /// Nothing: it cycles for ever, once in the sum of its three times.
    Timer,
}

/// A side of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Mask 8.
    Left,
    /// Mask 4.
    Top,
    /// Mask 2.
    Right,
    /// Mask 1.
    Bottom,
}

/// A set of [`Side`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides(u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);
    /// All four.
    pub const ALL: Self = Self(15);

    /// The set with this mask (left 8, top 4, right 2, bottom 1), or `None` above 15.
    pub fn from_mask(mask: u8) -> Option<Self> {
        (mask <= Self::ALL.0).then_some(Self(mask))
    }

    /// The set's mask.
    pub fn mask(self) -> u8 {
        self.0
    }

    /// Whether `side` is in the set.
    #[inline]
    pub fn contains(self, side: Side) -> bool {
        self.0 & Self::NONE.with(side).0 != 0
    }

    /// The set with `side` in it.
    #[inline]
    #[must_use]
    pub fn with(self, side: Side) -> Self {
        Self(self.0 | 8 >> side as u8)
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, Self::with)
    }
}
