//! From seconds to ticks.

use std::time::Duration;

use super::Tuning;
use super::limits::MAX_SPEED_PX_PER_TICK;
use crate::math::{Fx, Vec2};

/// The nearest whole number of ticks. Every time is within its limit by now, so it fits.
pub(super) fn ticks(time: Duration, tick_rate: u32) -> u32 {
    const SECOND: u128 = Duration::from_secs(1).as_nanos();
    ((time.as_nanos() * u128::from(tick_rate) + SECOND / 2) / SECOND) as u32
}

/// A [`Tuning`] in pixels and ticks.
#[derive(Clone, Debug)]
pub(crate) struct TickTuning {
    pub(crate) size: Vec2,
    pub(crate) run_speed: Fx,
    pub(crate) jump_speed: Fx,
    pub(crate) gravity: Fx,
    pub(crate) max_fall_speed: Fx,
    /// By whether the player is grounded, then by whether a direction is held.
    pub(crate) traction: [[Fx; 2]; 2],
    pub(crate) jump_cut: Fx,
    pub(crate) apex_gravity: Fx,
    pub(crate) apex_speed: Fx,
    pub(crate) coyote_ticks: u16,
    pub(crate) jump_buffer_ticks: u16,
    pub(crate) corner_correction: Fx,
    /// The fastest fall, by whether the player leans on a wall. Out of reach where there is none.
    pub(crate) slide_limits: [Fx; 2],
    pub(crate) wall_jump_speed: Vec2,
    pub(crate) wall_jump_reach: Fx,
    pub(crate) wall_jump_lock_ticks: u16,
    pub(crate) drop_through: bool,
    pub(crate) climb_speed: Fx,
    pub(crate) slope_snap: bool,
    pub(crate) max_platform_momentum: Fx,
    pub(crate) respawn_ticks: u16,
    pub(crate) grapple_range: Fx,
    pub(crate) min_rope_length: Fx,
    pub(crate) reel_speed: Fx,
    pub(crate) swing_acceleration: Fx,
    /// The speed that an eighth of a second's fall gives. A rope has to beat it to lift a standing
    /// player, so no hop is much shorter than twice that time.
    pub(crate) standing_weight: Fx,
    pub(crate) rope_bends: bool,
    pub(crate) air_jumps: u8,
    pub(crate) solid: bool,
    pub(crate) stays_dead: bool,
    /// Neither solid, nor in a level with surfaces.
    pub(crate) is_plain: bool,
}

/// More than any difference of two speeds.
const BEYOND_ANY_SPEED: Fx = Fx::int(4 * MAX_SPEED_PX_PER_TICK);

impl TickTuning {
    pub(super) fn new(tuning: &Tuning, tick_rate: u32, has_surfaces: bool) -> Self {
        // A value that is on must not round to off.
        let per = |value: Fx, divisor| value.div_nearest(divisor).max(value.min(Fx::EPSILON));
        let speed = |value| per(value, tick_rate);
        let acceleration = |value| per(value, tick_rate * tick_rate);
        let timer = |time| ticks(time, tick_rate) as u16;
        let traction = |share: Fx| {
            [tuning.deceleration, tuning.acceleration].map(|value| {
                let instant = value == Fx::ZERO && share > Fx::ZERO;
                if instant { BEYOND_ANY_SPEED } else { acceleration(value * share) }
            })
        };
        Self {
            size: halvable(tuning.size),
            run_speed: speed(tuning.run_speed),
            jump_speed: speed(tuning.jump_speed),
            gravity: acceleration(tuning.gravity),
            max_fall_speed: speed(tuning.max_fall_speed),
            traction: [traction(tuning.air_control), traction(Fx::ONE)],
            jump_cut: tuning.jump_cut,
            apex_gravity: acceleration(tuning.gravity * tuning.apex_gravity),
            apex_speed: speed(tuning.apex_speed),
            coyote_ticks: timer(tuning.coyote_time),
            jump_buffer_ticks: timer(tuning.jump_buffer),
            corner_correction: tuning.corner_correction,
            slide_limits: match speed(tuning.wall_slide_speed) {
                off if off == Fx::ZERO => [BEYOND_ANY_SPEED; 2],
                on => [BEYOND_ANY_SPEED, on],
            },
            wall_jump_speed: tuning.wall_jump_speed.map(speed),
            wall_jump_reach: tuning.wall_jump_reach,
            wall_jump_lock_ticks: timer(tuning.wall_jump_lock),
            drop_through: tuning.drop_through,
            climb_speed: speed(tuning.climb_speed),
            slope_snap: tuning.slope_snap,
            max_platform_momentum: speed(tuning.max_platform_momentum),
            respawn_ticks: timer(tuning.respawn_delay),
            grapple_range: tuning.grapple_range,
            min_rope_length: tuning.min_rope_length,
            reel_speed: speed(tuning.reel_speed),
            swing_acceleration: acceleration(tuning.swing_acceleration),
            standing_weight: speed(tuning.gravity / 8),
            rope_bends: tuning.rope_bends,
            air_jumps: tuning.air_jumps as u8,
            solid: tuning.solid,
            stays_dead: tuning.stays_dead,
            is_plain: !tuning.solid && !has_surfaces,
        }
    }
}

/// Drops the last bit of a body's size, so that its middle is exact and mirrors exactly.
pub(crate) fn halvable(size: Vec2) -> Vec2 {
    size / 2 * 2
}
