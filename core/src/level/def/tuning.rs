use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::math::{Fx, Vec2};

/// How a player moves. Speeds are in pixels a second, and accelerations in pixels a second squared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tuning {
    /// Width and height.
    pub size: Vec2,
    /// Top running speed.
    pub run_speed: Fx,
    /// Upward speed at the start of a jump.
    pub jump_speed: Fx,
    /// Downward acceleration.
    pub gravity: Fx,
    /// Top falling speed.
    pub max_fall_speed: Fx,
    /// Towards running speed while a direction is held; 0 is instant.
    pub acceleration: Fx,
    /// Towards rest while none is held; 0 is instant.
    pub deceleration: Fx,
    /// The share of those two that applies in the air, from 0 to 1.
    pub air_control: Fx,
    /// The share of a jump's speed that is kept when the button is let go; 1 turns it off.
    pub jump_cut: Fx,
    /// The share of gravity near the top of a held jump; 1 turns it off.
    pub apex_gravity: Fx,
    /// Below this vertical speed a jump is near its top.
    pub apex_speed: Fx,
    /// How long after leaving a ledge or a ladder a jump still works; 0 turns it off.
    pub coyote_time: Duration,
    /// How long before landing a press still counts; 0 turns it off.
    pub jump_buffer: Duration,
    /// How many pixels a rising player is nudged round a ceiling's corner; 0 turns it off.
    pub corner_correction: Fx,
    /// Top falling speed while pressing against a wall; 0 turns it off.
    pub wall_slide_speed: Fx,
    /// Speed away from the wall and upwards in a wall jump; zero turns it off.
    pub wall_jump_speed: Vec2,
    /// For how many pixels a player who steers away from a wall can still jump from it; 0 turns it
    /// off.
    pub wall_jump_reach: Fx,
    /// How long left and right are ignored after a wall jump.
    pub wall_jump_lock: Duration,
    /// Whether down and jump drop through a one-way platform.
    pub drop_through: bool,
    /// Speed on a ladder; 0 turns climbing off.
    pub climb_speed: Fx,
    /// Whether the feet follow a slope downhill.
    pub slope_snap: bool,
    /// The most speed, on each axis, that is inherited on leaving a platform; 0 turns it off.
    pub max_platform_momentum: Fx,
    /// From a death until the respawn.
    pub respawn_delay: Duration,
    /// How far the hook flies, and the rope's greatest length, in pixels; 0 turns it off.
    pub grapple_range: Fx,
    /// The shortest that reeling makes the rope, in pixels.
    pub min_rope_length: Fx,
    /// Speed of reeling in and out.
    pub reel_speed: Fx,
    /// What left and right add to a swing.
    pub swing_acceleration: Fx,
    /// Whether the rope bends round corners, and unwinds again.
    #[serde(skip)]
    pub rope_bends: bool,
    /// How many more jumps work in the air before the next floor or ladder.
    #[serde(skip)]
    pub air_jumps: u32,
    /// Whether the player blocks other solid bodies, and can be stood on.
    #[serde(skip)]
    pub solid: bool,
    /// Whether a dead player waits for the game to respawn them.
    #[serde(skip)]
    pub stays_dead: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            size: Vec2::int(12, 24),
            run_speed: Fx::int(180),
            jump_speed: Fx::int(360),
            gravity: Fx::int(1200),
            max_fall_speed: Fx::int(480),
            acceleration: Fx::int(1800),
            deceleration: Fx::int(2700),
            air_control: Fx::from_bits(42_598), // 0.65
            jump_cut: Fx::ratio(1, 2),
            apex_gravity: Fx::ratio(1, 2),
            apex_speed: Fx::int(45),
            coyote_time: Duration::from_millis(100),
            jump_buffer: Duration::from_millis(100),
            corner_correction: Fx::int(4),
            wall_slide_speed: Fx::int(120),
            wall_jump_speed: Vec2::int(180, 330),
            wall_jump_reach: Fx::int(3),
            wall_jump_lock: Duration::from_millis(150),
            drop_through: true,
            climb_speed: Fx::int(105),
            slope_snap: true,
            max_platform_momentum: Fx::int(480),
            respawn_delay: Duration::from_millis(500),
            grapple_range: Fx::int(160),
            min_rope_length: Fx::int(24),
            reel_speed: Fx::int(120),
            swing_acceleration: Fx::int(360),
            rope_bends: false,
            air_jumps: 0,
            solid: false,
            stays_dead: false,
        }
    }
}

/// A named tuning that a player can be given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// Unique among the level's profiles.
    pub name: String,
    /// The whole tuning.
    pub tuning: Tuning,
}

impl Profile {
    /// A profile.
    pub fn new(name: impl Into<String>, tuning: Tuning) -> Self {
        Self { name: name.into(), tuning }
    }
}
