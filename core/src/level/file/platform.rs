//! `[[platform]]`, with its motion and crumbling.

use super::error::LoadError;
use super::table::Table;
use super::value::{FromValue, Value};
use super::words::quoted;
use super::{keys, things};
use crate::level::{
    CrumbleDef, CrumbleTrigger, MotionDef, MotionTrigger, PathDef, PlatformDef, Side, Sides,
    Surface,
};
use crate::math::{Fx, Vec2};

// These are part of rules 1: changing one would change existing levels.
const DEFAULT_SIZE: Vec2 = Vec2::int(48, 8);
const DEFAULT_SPEED: Fx = Fx::int(60);
const DEFAULT_AMPLITUDE: Fx = Fx::int(16);

/// The keys that only some paths have, and those paths.
const PATH_KEYS: [(&str, &[&str]); 6] = [
    ("offset", &["line", "sine", "circle"]),
    ("amplitude", &["sine"]),
    ("waves", &["sine"]),
    ("clockwise", &["circle"]),
    ("points", &["waypoints"]),
    ("loop", &["waypoints"]),
];

/// Reads a platform that is already laid over its preset. Its own keys have been checked.
pub(super) fn read(table: &Table<'_>, index: usize) -> Result<PlatformDef, LoadError> {
    Ok(PlatformDef {
        id: table.read_or("id", format!("p{index}"))?,
        at: table.read_or("at", Vec2::ZERO)?,
        size: table.read_or("size", DEFAULT_SIZE)?,
        one_way: table.read_or("one_way", false)?,
        grapple_sides: table.read_or("grapple_sides", Sides::NONE)?,
        motion: table.component("move")?.as_ref().map(motion).transpose()?,
        crumble: table.component("crumble")?.as_ref().map(crumble).transpose()?,
        surface: surface(table)?,
        starts_off: table.read_or("starts_off", false)?,
        switch: table.get("switch").map(Value::read).transpose()?,
        tags: things::tags(table)?,
    })
}

/// The `surface` of a platform or a tile.
pub(super) fn surface(owner: &Table<'_>) -> Result<Surface, LoadError> {
    let (table, usual) = (owner.component("surface")?.unwrap_or_default(), Surface::default());
    keys::SURFACE.check(&table)?;
    Ok(Surface {
        friction: table.read_or("friction", usual.friction)?,
        belt: table.read_or("belt", usual.belt)?,
        bounce: table.read_or("bounce", usual.bounce)?,
    })
}

/// Refuses keys that would do nothing. A preset alone may have some, for its platforms to bring in.
pub(super) fn refuse_idle_keys(table: &Table<'_>) -> Result<(), LoadError> {
    if let Some(motion) = table.component("move")? {
        for (key, paths) in PATH_KEYS {
            refuse_unless(&motion, key, ("path", "line"), paths)?;
        }
        refuse_unless(&motion, "switch", ("trigger", "always"), &["switch"])?;
        if trigger(&motion)? == MotionTrigger::Switch(String::new()) {
            let error = motion.key_error("trigger", "this platform follows no zone".to_owned());
            return Err(error.suggesting("add `switch` with the id of a [[zone]] to its `move`"));
        }
    }
    table.component("crumble")?.map_or(Ok(()), |crumble| {
        refuse_unless(&crumble, "phase", ("trigger", "stand"), &["timer"])
    })
}

/// Refuses `key` unless `selector` is one of `settings`, or was set over the preset that has `key`.
fn refuse_unless(
    table: &Table<'_>,
    key: &str,
    (selector, default): (&str, &str),
    settings: &[&str],
) -> Result<(), LoadError> {
    let Some(depth) = table.depth_of(key) else { return Ok(()) };
    let setting = table.get(selector).map_or(Ok(default), Value::text)?;
    let overridden = table.depth_of(selector).is_some_and(|above| above < depth);
    if overridden || settings.iter().any(|it| it.eq_ignore_ascii_case(setting)) {
        return Ok(());
    }
    let message = format!("`{key}` does nothing when `{selector}` is {}", quoted(setting));
    let suggestion = format!("remove it, or write {selector} = \"{}\"", settings[0]);
    Err(table.key_error(key, message).suggesting(suggestion))
}

fn motion(table: &Table<'_>) -> Result<MotionDef, LoadError> {
    keys::MOVE.check(table)?;
    let steady = MotionDef::new(path(table)?, table.read_or("speed", DEFAULT_SPEED)?);
    Ok(MotionDef {
        progress: table.read_or("progress", steady.progress)?,
        easing: table.read_or("easing", steady.easing)?,
        wait: table.read_or("wait", steady.wait)?,
        trigger: trigger(table)?,
        ..steady
    })
}

fn trigger(table: &Table<'_>) -> Result<MotionTrigger, LoadError> {
    let names = ["always", "stand", "switch", "manual"].map(|name| (name, name));
    Ok(match table.get("trigger").map_or(Ok("always"), |trigger| trigger.choice(&names))? {
        "stand" => MotionTrigger::Stand,
        "switch" => MotionTrigger::Switch(table.read_or("switch", String::new())?),
        "manual" => MotionTrigger::Manual,
        _ => MotionTrigger::Always,
    })
}

fn path(table: &Table<'_>) -> Result<PathDef, LoadError> {
    let names = ["line", "sine", "circle", "waypoints"].map(|name| (name, name));
    let offset = table.read_or("offset", Vec2::ZERO)?;
    Ok(match table.get("path").map_or(Ok("line"), |path| path.choice(&names))? {
        "sine" => PathDef::Sine {
            offset,
            amplitude: table.read_or("amplitude", DEFAULT_AMPLITUDE)?,
            waves: table.read_or("waves", Fx::ONE)?,
        },
        "circle" => PathDef::Circle { offset, clockwise: table.read_or("clockwise", true)? },
        "waypoints" => PathDef::Waypoints {
            points: table.read_or("points", Vec::new())?,
            looped: table.read_or("loop", false)?,
        },
        _ => PathDef::Line { offset },
    })
}

fn crumble(table: &Table<'_>) -> Result<CrumbleDef, LoadError> {
    keys::CRUMBLE.check(table)?;
    let usual = CrumbleDef::default();
    Ok(CrumbleDef {
        time_before_crumble: table.read_or("time_before_crumble", usual.time_before_crumble)?,
        crumble_time: table.read_or("crumble_time", usual.crumble_time)?,
        respawn_time: table.read_or("respawn_time", usual.respawn_time)?,
        trigger: table.read_or("trigger", usual.trigger)?,
        phase: table.read_or("phase", usual.phase)?,
        once: table.read_or("once", usual.once)?,
    })
}

impl FromValue for Vec<Vec2> {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        let point = |item: Value<'_>| match item.item(0) {
            Some(_) => item.read(),
            None => Err(item.expected("a list of pairs, such as [[64, 0], [64, -64]]")),
        };
        value.list()?.map(point).collect()
    }
}

impl FromValue for CrumbleTrigger {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        value.choice(&[("stand", Self::Stand), ("touch", Self::Touch), ("timer", Self::Timer)])
    }
}

impl FromValue for Sides {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        const SIDES: [(&str, Side); 4] = [
            ("left", Side::Left),
            ("top", Side::Top),
            ("right", Side::Right),
            ("bottom", Side::Bottom),
        ];
        if value.raw().is_array() || value.raw().is_str() {
            return value.one_or_many().map(|side| side.choice(&SIDES)).collect();
        }
        let mask = value.read::<u32>().ok().and_then(|mask| u8::try_from(mask).ok());
        mask.and_then(Self::from_mask).ok_or_else(|| {
            value.expected("a list of sides, such as [\"top\", \"bottom\"], or a mask from 0 to 15")
        })
    }
}
