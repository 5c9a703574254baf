//! A platform's keys, from an object's properties.

use serde_json::Value;
use toml::Table;

use crate::map::{Object, Route, spelt};
use crate::properties::{Unread, number, pair, pairs, to_toml};
use crate::role::Role;
use crate::shape::{Area, Point, snapped, subtract};

const CRUMBLE_TIMES: [&str; 3] = ["time_before_crumble", "crumble_time", "respawn_time"];
/// The Arcade library gives speeds in pixels a frame.
const ARCADE_FRAMES_A_SECOND: f64 = 60.0;

/// Every key but `id`, `at` and `size`, and how far point A lies from where the object is drawn.
pub(crate) fn keys(
    object: &Object,
    role: Role,
    map_height_px: f64,
    properties: &mut Unread,
) -> (Table, Point) {
    let mut keys = Table::new();
    keys.extend(properties.take("preset").map(|name| ("preset".into(), spelt(&name).into())));
    keys.extend(
        properties.take("grapple_sides").and_then(sides).map(|it| ("grapple_sides".into(), it)),
    );
    properties.pass(&["one_way"], &mut keys);
    if role == Role::OneWay {
        keys.insert("one_way".into(), true.into());
    }
    let has_any = |keys: &[&str]| keys.iter().any(|key| properties.has(key));
    let has_preset = keys.contains_key("preset");
    let crumbles =
        role.crumbles() || has_any(&CRUMBLE_TIMES) || has_preset && has_any(&["trigger"]);
    let moves = role.moves()
        || object.route.is_some()
        || has_any(&["offset", "offset_x", "offset_y"])
        || has_preset && has_any(&["speed", "progress", "easing", "wait"]);

    let mut to_a = [0.0; 2];
    if let Some((motion, a)) = patrol(object.shape.bounds(), map_height_px, properties) {
        to_a = subtract(a, object.shape.bounds().at);
        keys.insert("move".into(), motion.into());
    } else if moves {
        keys.insert("move".into(), motion(object.route.as_ref(), properties).into());
    }
    if crumbles {
        keys.insert("crumble".into(), crumble(properties).into());
    }
    (keys, to_a)
}

/// Whether something solid does anything that a tile cannot.
pub(crate) fn needs_a_platform(object: &Object, mut properties: Unread) -> bool {
    keys(object, Role::Solid, 0.0, &mut properties).0.keys().any(|key| key != "one_way")
}

/// Tiled writes a set of flags as `left,top` or as a mask, and LDtk as a list.
fn sides(value: Value) -> Option<toml::Value> {
    let Value::String(text) = &value else { return to_toml(&value) };
    let names = text.split([',', ' ']).filter(|name| !name.is_empty());
    Some(text.parse().map_or_else(|_| names.collect::<Vec<_>>().into(), number))
}

fn motion(route: Option<&Route>, properties: &mut Unread) -> Table {
    let mut keys = Table::new();
    properties.pass(&["speed", "progress", "easing", "wait"], &mut keys);
    if let Some(route) = route {
        properties.take(&route.property);
    }
    let mut path = properties.take("path").map(|path| spelt(&path).to_lowercase());
    // A route replaces the offset that a template brings.
    let offset = offset(properties);
    match route {
        Some(route) if route.points.len() != 1 || path.as_deref() == Some("waypoints") => {
            path = Some("waypoints".to_owned());
            keys.insert("points".into(), pairs(route.points.iter().copied()));
            properties.pass(&["loop"], &mut keys);
            keys.extend(route.is_closed.then(|| ("loop".into(), true.into())));
        }
        Some(route) => drop(keys.insert("offset".into(), pair(route.points[0]))),
        None => keys.extend(offset.map(|offset| ("offset".into(), offset))),
    }
    match path.as_deref() {
        Some("sine") => properties.pass(&["amplitude", "waves"], &mut keys),
        Some("circle") => properties.pass(&["clockwise"], &mut keys),
        _ => {}
    }
    keys.extend(path.map(|path| ("path".into(), path.into())));
    keys
}

fn offset(properties: &mut Unread) -> Option<toml::Value> {
    match ["offset_x", "offset_y"].map(|key| properties.take_typed(key)) {
        [None, None] => properties.take_typed("offset"),
        parts => Some(parts.map(|part| part.unwrap_or(0.into())).to_vec().into()),
    }
}

/// The Arcade library's way: a velocity and the bounds to turn at, with y upwards from the map's
/// bottom. Returns the motion and point A.
fn patrol(area: Area, map_height_px: f64, properties: &mut Unread) -> Option<(Table, Point)> {
    let axes = [
        ["change_x", "boundary_left", "boundary_right"],
        ["change_y", "boundary_top", "boundary_bottom"],
    ];
    let (mut a, mut offset, mut velocity, mut progress) = (area.at, [0.0; 2], [0.0; 2], None);
    for (axis, keys) in axes.into_iter().enumerate() {
        if !keys.iter().all(|key| properties.has(key)) {
            continue;
        }
        let [change, near, far] = keys.map(|key| properties.take_number(key).unwrap_or_default());
        let [change, near, far] = if axis == 0 {
            [change, near, far]
        } else {
            [-change, map_height_px - near, map_height_px - far]
        };
        let far = far - area.size[axis];
        if change != 0.0 && near < far {
            let (from, to) = if change > 0.0 { (near, far) } else { (far, near) };
            (a[axis], offset[axis], velocity[axis]) = (from, to - from, change);
            progress = Some(((area.at[axis] - from) / (to - from)).clamp(0.0, 1.0));
        }
    }
    let speed = snapped(velocity[0].hypot(velocity[1]) * ARCADE_FRAMES_A_SECOND);
    let keys = [
        ("offset", pair(offset)),
        ("speed", number(speed)),
        ("progress", number(snapped(progress?))),
    ];
    Some((keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(), a))
}

fn crumble(properties: &mut Unread) -> Table {
    let mut keys = Table::new();
    properties.pass(&CRUMBLE_TIMES, &mut keys);
    if let Some(trigger) = properties.take("trigger").map(|it| spelt(&it).to_lowercase()) {
        if trigger == "timer" {
            properties.pass(&["phase"], &mut keys);
        }
        keys.insert("trigger".into(), trigger.into());
    }
    keys
}
