//! Checks each value of a [`LevelDef`] against its range.

mod grid;
mod platform;
mod ranges;

use std::collections::BTreeSet;

use super::def::*;
use super::limits::*;
use super::{LevelError, RULES};
use crate::game::MAX_TICK_RATE;
use crate::math::{Fx, Vec2};
pub(super) use grid::pieces_near_the_grid;
pub(super) use ranges::count;
use ranges::*;

pub(super) fn level(def: &LevelDef) -> Checked {
    rules(def.rules).map_err(|error| error.under("rules"))?;
    whole("tick_rate", def.tick_rate, MAX_TICK_RATE)?;
    whole("tile_size", def.tile_size, MAX_BODY_PX.unsigned_abs())?;
    def.kill_y.map_or(Ok(()), |y| point("kill_y", Vec2::new(y, y)))?;
    let rate = def.tick_rate as i32;
    grid::grid(def, rate)?;
    properties(&def.tags.properties)?;
    tuning(&def.player, rate).map_err(|error| error.under("player"))?;
    profiles(&def.profiles, rate).map_err(|error| error.under("profiles"))?;
    each("spawn", &def.spawns, MAX_SPAWNS, |spawn| point("at", spawn.at))?;
    for (&index, tags) in &def.spawn_tags {
        let checked = match def.spawns.get(index) {
            Some(_) => properties(&tags.properties),
            None => Err(LevelError::new("there are tags for this spawn, but no spawn")),
        };
        checked.map_err(|error| error.at(index).under("spawn"))?;
    }
    let (mut zones, mut ids) = (BTreeSet::new(), BTreeSet::new());
    each("zone", &def.zones, MAX_ZONES, |zone| {
        unique(&mut zones, &zone.id)?;
        point("at", zone.at)?;
        size(zone.size, Fx::EPSILON, MAX_COORDINATE_PX)?;
        properties(&zone.tags.properties)
    })?;
    each("platform", &def.platforms, MAX_PLATFORMS, |item| {
        unique(&mut ids, &item.id).and_then(|()| platform::platform(item, &zones, rate))
    })?;
    ids.clear();
    each("entity", &def.entities, MAX_ENTITIES, |entity| {
        if !entity.id.is_empty() {
            unique(&mut ids, &entity.id)?;
        }
        point("at", entity.at)?;
        size(entity.size, Fx::ZERO, MAX_COORDINATE_PX)?;
        properties(&entity.properties)
    })
}

pub(super) fn rules(version: u32) -> Checked {
    let newest = RULES.number();
    if (1..=newest).contains(&version) {
        return Ok(());
    }
    Err(LevelError::new(format!("this build knows rules 1 to {newest}, not rules {version}")))
}

fn each<'a, T>(
    key: &str,
    items: &'a [T],
    most: usize,
    mut check: impl FnMut(&'a T) -> Checked,
) -> Checked {
    let mut indexed = items.iter().enumerate();
    count("entries", items.len(), most)
        .and_then(|()| indexed.try_for_each(|(at, item)| check(item).map_err(|error| error.at(at))))
        .map_err(|error| error.under(key))
}

fn unique<'a>(seen: &mut BTreeSet<&'a str>, id: &'a str) -> Checked {
    if id.is_empty() {
        Err(LevelError::new("an id cannot be empty").under("id"))
    } else if !seen.insert(id) {
        Err(LevelError::new(format!("the id {id:?} is already taken")).under("id"))
    } else {
        Ok(())
    }
}

fn profiles(profiles: &[Profile], rate: i32) -> Checked {
    count("profiles", profiles.len(), MAX_PROFILES)?;
    let mut names = BTreeSet::new();
    profiles.iter().try_for_each(|profile| {
        let checked = if names.insert(&profile.name) {
            tuning(&profile.tuning, rate)
        } else {
            Err(LevelError::new("two profiles have this name"))
        };
        checked.map_err(|error| error.under(&profile.name))
    })
}

fn tuning(tuning: &Tuning, rate: i32) -> Checked {
    size(tuning.size, Fx::ONE, MAX_BODY_PX)?;
    count("air jumps", tuning.air_jumps as usize, MAX_AIR_JUMPS as usize)
        .map_err(|error| error.under("air_jumps"))?;
    let speed = MAX_SPEED_PX_PER_TICK * rate;
    let acceleration = speed * rate;
    let rates = [
        ("run_speed", tuning.run_speed, speed),
        ("jump_speed", tuning.jump_speed, speed),
        ("gravity", tuning.gravity, acceleration),
        ("max_fall_speed", tuning.max_fall_speed, speed),
        ("acceleration", tuning.acceleration, acceleration),
        ("deceleration", tuning.deceleration, acceleration),
        ("apex_speed", tuning.apex_speed, speed),
        ("wall_slide_speed", tuning.wall_slide_speed, speed),
        ("wall_jump_speed", tuning.wall_jump_speed.x, speed),
        ("wall_jump_speed", tuning.wall_jump_speed.y, speed),
        ("climb_speed", tuning.climb_speed, speed),
        ("max_platform_momentum", tuning.max_platform_momentum, speed),
        ("reel_speed", tuning.reel_speed, speed),
        ("swing_acceleration", tuning.swing_acceleration, acceleration),
    ];
    for (key, value, most) in rates {
        within(key, value, Fx::ZERO, most).map_err(|error| error.at_tick_rate(rate))?;
    }
    let ranges = [
        ("air_control", tuning.air_control, 1),
        ("jump_cut", tuning.jump_cut, 1),
        ("apex_gravity", tuning.apex_gravity, 1),
        ("corner_correction", tuning.corner_correction, MAX_SPEED_PX_PER_TICK),
        ("wall_jump_reach", tuning.wall_jump_reach, MAX_SPEED_PX_PER_TICK),
        ("grapple_range", tuning.grapple_range, MAX_ROPE_PX),
        ("min_rope_length", tuning.min_rope_length, MAX_ROPE_PX),
    ];
    ranges.into_iter().try_for_each(|(key, value, most)| within(key, value, Fx::ZERO, most))?;
    let times = [
        ("coyote_time", tuning.coyote_time),
        ("jump_buffer", tuning.jump_buffer),
        ("wall_jump_lock", tuning.wall_jump_lock),
        ("respawn_delay", tuning.respawn_delay),
    ];
    times.into_iter().try_for_each(|(key, value)| time(key, value, MAX_PLAYER_TIME))
}
