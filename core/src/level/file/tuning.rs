//! `[player]` and `[profiles.*]`.

use super::error::LoadError;
use super::table::Table;
use crate::level::Tuning;

/// The keys are [`Tuning`]'s fields, and the compiler checks that none is missing.
macro_rules! tuning_keys {
    ($($key:ident)*) => {
        pub(super) const KEYS: &[&str] = &[$(stringify!($key)),*];

        /// `base` with the changes in `table`.
        pub(super) fn read(table: &Table<'_>, base: &Tuning) -> Result<Tuning, LoadError> {
            Ok(Tuning { $($key: table.read_or(stringify!($key), base.$key)?),* })
        }
    };
}

tuning_keys! {
    size run_speed jump_speed gravity max_fall_speed acceleration deceleration air_control jump_cut
    apex_gravity apex_speed coyote_time jump_buffer corner_correction wall_slide_speed
    wall_jump_speed wall_jump_reach wall_jump_lock drop_through climb_speed slope_snap
    max_platform_momentum respawn_delay grapple_range min_rope_length reel_speed swing_acceleration
    rope_bends air_jumps solid stays_dead
}
