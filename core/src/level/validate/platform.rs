//! The checks of a platform.

use std::collections::BTreeSet;

use super::ranges::*;
use crate::level::LevelError;
use crate::level::def::*;
use crate::level::limits::*;
use crate::math::{Fx, Vec2};

pub(super) fn platform(platform: &PlatformDef, zones: &BTreeSet<&str>, rate: i32) -> Checked {
    point("at", platform.at)?;
    size(platform.size, Fx::EPSILON, MAX_COORDINATE_PX)?;
    if Sides::from_mask(platform.grapple_sides.mask()).is_none() {
        return Err(LevelError::new("a mask is from 0 to 15").under("grapple_sides"));
    }
    surface(platform.surface, rate)?;
    properties(&platform.tags.properties)?;
    platform.switch.as_ref().map_or(Ok(()), |zone| switch(zone, zones))?;
    if let Some(def) = &platform.motion {
        motion(def, zones, rate).map_err(|error| error.under("move"))?;
    }
    platform.crumble.as_ref().map_or(Ok(()), crumble).map_err(|error| error.under("crumble"))
}

fn motion(motion: &MotionDef, zones: &BTreeSet<&str>, rate: i32) -> Checked {
    within("speed", motion.speed, Fx::EPSILON, MAX_SPEED_PX_PER_TICK * rate)
        .map_err(|error| error.at_tick_rate(rate))?;
    within("progress", motion.progress, Fx::ZERO, 1)?;
    time("wait", motion.wait, MAX_PLATFORM_TIME)?;
    match &motion.trigger {
        MotionTrigger::Stand | MotionTrigger::Switch(_) if motion.progress != Fx::ZERO => {
            let message = "must be 0, because a platform with this trigger waits at A";
            return Err(LevelError::new(message).under("progress"));
        }
        MotionTrigger::Switch(zone) => switch(zone, zones)?,
        _ => {}
    }
    match &motion.path {
        PathDef::Line { offset } | PathDef::Circle { offset, .. } => point("offset", *offset),
        PathDef::Sine { offset, amplitude, waves } => {
            point("offset", *offset)?;
            point("amplitude", Vec2::new(*amplitude, *amplitude))?;
            within("waves", *waves, Fx::ZERO, MAX_WAVES)?;
            if waves.to_bits() % Fx::ratio(1, 2).to_bits() == 0 {
                return Ok(());
            }
            Err(LevelError::new("must be a multiple of 0.5, so that the path ends on B")
                .under("waves"))
        }
        PathDef::Waypoints { points, .. } if points.is_empty() => {
            Err(LevelError::new("a waypoints path needs at least one point").under("points"))
        }
        PathDef::Waypoints { points, .. } => {
            count("points", points.len(), MAX_WAYPOINTS).map_err(|error| error.under("points"))?;
            points.iter().try_for_each(|&at| point("points", at))
        }
    }
}

fn crumble(crumble: &CrumbleDef) -> Checked {
    time("time_before_crumble", crumble.time_before_crumble, MAX_PLATFORM_TIME)?;
    time("crumble_time", crumble.crumble_time, MAX_PLATFORM_TIME)?;
    time("respawn_time", crumble.respawn_time, MAX_PLATFORM_TIME)?;
    time("phase", crumble.phase, MAX_PLATFORM_TIME)
}

fn switch(id: &str, zones: &BTreeSet<&str>) -> Checked {
    if zones.contains(id) {
        return Ok(());
    }
    Err(LevelError::new(format!("no zone has the id {id:?}")).under("switch"))
}
