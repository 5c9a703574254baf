use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Sides, Tags};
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
    /// What its top does to the bodies on it.
    #[serde(skip)]
    pub surface: Surface,
    /// Whether it is switched off when the stage begins.
    #[serde(skip)]
    pub starts_off: bool,
    /// The id of a zone. While a body is in that, the platform is off, or on if it starts off.
    #[serde(skip)]
    pub switch: Option<String>,
    /// What it is to your game.
    #[serde(skip)]
    pub tags: Tags,
}

impl PlatformDef {
    /// A still, solid box.
    pub fn new(id: impl Into<String>, at: Vec2, size: Vec2) -> Self {
        Self {
            id: id.into(),
            at,
            size,
            one_way: false,
            grapple_sides: Sides::NONE,
            motion: None,
            crumble: None,
            surface: Surface::default(),
            starts_off: false,
            switch: None,
            tags: Tags::default(),
        }
    }
}

/// What a floor does to the bodies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Surface {
    /// Scales acceleration and deceleration on it: 1 is ordinary ground, and 0.1 is ice.
    pub friction: Fx,
    /// The speed to the right at which it carries what stands on it, in pixels a second.
    pub belt: Fx,
    /// The speed upwards at which it throws what lands on it, in pixels a second.
    pub bounce: Fx,
}

impl Default for Surface {
    fn default() -> Self {
        Self { friction: Fx::ONE, belt: Fx::ZERO, bounce: Fx::ZERO }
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
    /// What makes it go.
    #[serde(skip)]
    pub trigger: MotionTrigger,
}

impl MotionDef {
    /// Steady motion that starts at A.
    pub fn new(path: PathDef, speed: Fx) -> Self {
        let trigger = MotionTrigger::Always;
        Self { path, speed, progress: Fx::ZERO, easing: false, wait: Duration::ZERO, trigger }
    }
}

/// What makes a platform move. A game can also drive any that is not [`Always`](Self::Always).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MotionTrigger {
    /// Nothing: it never stops.
    #[default]
    Always,
    /// It waits at A until a body stands on it, and then makes one round trip.
    Stand,
    /// It heads for its far point while a body is in the zone with this id, and otherwise for A.
    Switch(String),
    /// Only the game drives it.
    Manual,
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
    /// Whether it stays away once it is `removed`, as if switched off.
    #[serde(skip)]
    pub once: bool,
}

impl Default for CrumbleDef {
    fn default() -> Self {
        Self {
            time_before_crumble: Duration::from_millis(750),
            crumble_time: Duration::from_millis(500),
            respawn_time: Duration::from_secs(3),
            trigger: CrumbleTrigger::Stand,
            phase: Duration::ZERO,
            once: false,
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
