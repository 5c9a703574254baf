//! Checks each value of a [`LevelDef`] against its range.

use std::collections::BTreeSet;
use std::time::Duration;

use super::def::*;
use super::limits::*;
use super::{LevelError, RULES};
use crate::game::MAX_TICK_RATE;
use crate::math::{Fx, Vec2};

type Checked = Result<(), LevelError>;

pub(super) fn level(def: &LevelDef) -> Checked {
    rules(def.rules).map_err(|error| error.under("rules"))?;
    whole("tick_rate", def.tick_rate, MAX_TICK_RATE)?;
    whole("tile_size", def.tile_size, MAX_BODY_PX.unsigned_abs())?;
    def.kill_y.map_or(Ok(()), |y| point("kill_y", Vec2::new(y, y)))?;
    count("tile runs", def.tiles.runs.len(), MAX_TILE_RUNS)
        .and_then(|()| def.tiles.runs.iter().try_for_each(|&run| tile_run(run, def.tile_size)))
        .map_err(|error| error.under("tiles"))?;

    let rate = def.tick_rate as i32;
    tuning(&def.player, rate).map_err(|error| error.under("player"))?;
    profiles(&def.profiles, rate).map_err(|error| error.under("profiles"))?;
    each("spawn", &def.spawns, MAX_SPAWNS, |spawn| point("at", spawn.at))?;
    let mut ids = BTreeSet::new();
    each("platform", &def.platforms, MAX_PLATFORMS, |item| {
        unique(&mut ids, &item.id).and_then(|()| platform(item, rate))
    })?;
    ids.clear();
    each("zone", &def.zones, MAX_ZONES, |zone| {
        unique(&mut ids, &zone.id)?;
        point("at", zone.at)?;
        size(zone.size, Fx::EPSILON, MAX_COORDINATE_PX)
    })?;
    each("entity", &def.entities, MAX_ENTITIES, entity)
}

pub(super) fn rules(version: u32) -> Checked {
    let newest = RULES.number();
    if (1..=newest).contains(&version) {
        return Ok(());
    }
    Err(LevelError::new(format!("this build knows rules 1 to {newest}, not rules {version}")))
}

pub(super) fn count(what: &str, count: usize, most: usize) -> Checked {
    if count <= most {
        return Ok(());
    }
    Err(LevelError::over_limit(format!("{count} {what} are more than the limit of {most}")))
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

fn tile_run(run: TileRun, tile_size: u32) -> Checked {
    let cells = u64::from(MAX_COORDINATE_PX.unsigned_abs() / tile_size);
    if run.end() <= cells && u64::from(run.row) < cells {
        return Ok(());
    }
    let message = format!("this tile lies past the limit of {MAX_COORDINATE_PX} px");
    Err(LevelError::over_limit(message).at(run.column as usize).at(run.row as usize))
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

fn platform(platform: &PlatformDef, rate: i32) -> Checked {
    point("at", platform.at)?;
    size(platform.size, Fx::EPSILON, MAX_COORDINATE_PX)?;
    if Sides::from_mask(platform.grapple_sides.mask()).is_none() {
        return Err(LevelError::new("a mask is from 0 to 15").under("grapple_sides"));
    }
    if let Some(def) = &platform.motion {
        motion(def, rate).map_err(|error| error.under("move"))?;
    }
    platform.crumble.as_ref().map_or(Ok(()), crumble).map_err(|error| error.under("crumble"))
}

fn motion(motion: &MotionDef, rate: i32) -> Checked {
    within("speed", motion.speed, Fx::EPSILON, MAX_SPEED_PX_PER_TICK * rate)
        .map_err(|error| error.at_tick_rate(rate))?;
    within("progress", motion.progress, Fx::ZERO, 1)?;
    time("wait", motion.wait, MAX_PLATFORM_TIME)?;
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

fn entity(entity: &Entity) -> Checked {
    point("at", entity.at)?;
    size(entity.size, Fx::ZERO, MAX_COORDINATE_PX)?;
    if entity.properties.values().all(|property| nests_within(property, MAX_PROPERTY_DEPTH)) {
        return Ok(());
    }
    let message = format!("lists and tables nest deeper than the limit of {MAX_PROPERTY_DEPTH}");
    Err(LevelError::over_limit(message).under("properties"))
}

fn nests_within(property: &Property, depth: usize) -> bool {
    let fits = |inner| nests_within(inner, depth - 1);
    match property {
        Property::List(items) => depth > 0 && items.iter().all(fits),
        Property::Table(items) => depth > 0 && items.values().all(fits),
        _ => true,
    }
}

fn point(key: &str, point: Vec2) -> Checked {
    let range = Fx::int(-MAX_COORDINATE_PX)..=Fx::int(MAX_COORDINATE_PX);
    let Some(far) = [point.x, point.y].into_iter().find(|part| !range.contains(part)) else {
        return Ok(());
    };
    let message = format!("{far} is past the limit of ±{MAX_COORDINATE_PX} px");
    Err(LevelError::over_limit(message).under(key))
}

fn size(size: Vec2, least: Fx, most: i32) -> Checked {
    within("size", size.x, least, most).and(within("size", size.y, least, most))
}

fn whole(key: &str, value: u32, most: u32) -> Checked {
    within(key, Fx::from_bits(i64::from(value) << Fx::FRACTION_BITS), Fx::ONE, most as i32)
}

fn within(key: &str, value: Fx, least: Fx, most: i32) -> Checked {
    let error = if value < least && least == Fx::EPSILON {
        LevelError::new(format!("must be above 0, not {value}"))
    } else if value < least {
        LevelError::new(format!("must be at least {least}, not {value}"))
    } else if value > Fx::int(most) && most == 1 {
        LevelError::new(format!("must be from 0 to 1, not {value}"))
    } else if value > Fx::int(most) {
        LevelError::over_limit(format!("{value} is past the limit of {most}"))
    } else {
        return Ok(());
    };
    Err(error.under(key))
}

fn time(key: &str, value: Duration, most: Duration) -> Checked {
    if value <= most {
        return Ok(());
    }
    Err(LevelError::over_limit(format!("{value:?} is past the limit of {most:?}")).under(key))
}
