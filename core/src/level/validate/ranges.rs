//! The checks of single values.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::level::limits::*;
use crate::level::{LevelError, Property, Surface};
use crate::math::{Fx, Vec2};

pub(super) type Checked = Result<(), LevelError>;

pub(in crate::level) fn count(what: &str, count: usize, most: usize) -> Checked {
    if count <= most {
        return Ok(());
    }
    Err(LevelError::over_limit(format!("{count} {what} are more than the limit of {most}")))
}

pub(super) fn point(key: &str, point: Vec2) -> Checked {
    let range = Fx::int(-MAX_COORDINATE_PX)..=Fx::int(MAX_COORDINATE_PX);
    let Some(far) = [point.x, point.y].into_iter().find(|part| !range.contains(part)) else {
        return Ok(());
    };
    let message = format!("{far} is past the limit of ±{MAX_COORDINATE_PX} px");
    Err(LevelError::over_limit(message).under(key))
}

pub(super) fn size(size: Vec2, least: Fx, most: i32) -> Checked {
    within("size", size.x, least, most).and(within("size", size.y, least, most))
}

pub(super) fn whole(key: &str, value: u32, most: u32) -> Checked {
    within(key, Fx::from_bits(i64::from(value) << Fx::FRACTION_BITS), Fx::ONE, most as i32)
}

pub(super) fn within(key: &str, value: Fx, least: Fx, most: i32) -> Checked {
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

pub(super) fn time(key: &str, value: Duration, most: Duration) -> Checked {
    if value <= most {
        return Ok(());
    }
    Err(LevelError::over_limit(format!("{value:?} is past the limit of {most:?}")).under(key))
}

pub(super) fn surface(surface: Surface, rate: i32) -> Checked {
    let speed = |key, value| {
        within(key, value, Fx::ZERO, MAX_SPEED_PX_PER_TICK * rate)
            .map_err(|error| error.at_tick_rate(rate))
    };
    within("friction", surface.friction, Fx::ZERO, MAX_FRICTION)
        .and(speed("belt", surface.belt.abs()))
        .and(speed("bounce", surface.bounce))
        .map_err(|error| error.under("surface"))
}

pub(super) fn properties(properties: &BTreeMap<String, Property>) -> Checked {
    if properties.values().all(|property| nests_within(property, MAX_PROPERTY_DEPTH)) {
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
