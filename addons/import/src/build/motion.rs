//! A platform's `move`, from an object's properties and route.

use serde_json::Value;
use toml::Table;

use super::unread::Unread;
use super::values::{number, pair, pairs, to_toml};
use crate::map::{Area, Point, Route, as_reference, snapped, spelt};

/// The Arcade library gives speeds in pixels a frame.
const ARCADE_FRAMES_A_SECOND: f64 = 60.0;

pub(super) fn keys(route: Option<&Route>, properties: &mut Unread) -> Table {
    let mut keys = Table::new();
    properties.pass(&["speed", "progress", "easing", "wait"], &mut keys);
    if let Some(route) = route {
        properties.take(&route.property);
    }
    let mut path = properties.take("path").map(|path| spelt(&path).to_lowercase());
    // A route replaces the offset that a template brings.
    let offset = offset(properties);
    match route.filter(|route| !route.points.is_empty()) {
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

pub(super) fn has_way(motion: &Table) -> bool {
    motion.contains_key("points") || motion.get("offset").is_some_and(|it| *it != pair([0.0; 2]))
}

/// Whether a `trigger` is one that crumbling lacks.
pub(super) fn is_only_its_trigger(value: &Value) -> bool {
    ["always", "switch", "manual"].contains(&spelt(value).to_lowercase().as_str())
}

/// Adds what starts it. A mover that has a `switch` follows that, unless it says otherwise.
pub(super) fn add_trigger(motion: &mut Table, crumbles: bool, properties: &mut Unread) {
    let is_shared = crumbles && !properties.get("trigger").is_some_and(is_only_its_trigger);
    let trigger = if is_shared {
        properties.take("move.trigger")
    } else {
        properties.take_new("move", "trigger")
    };
    let mut trigger = trigger.map(|it| spelt(&it).to_lowercase());
    if trigger.as_deref().is_none_or(|it| it == "switch")
        && let Some(zone) = properties.take_new("move", "switch")
    {
        motion.extend([switch(&zone)]);
        trigger = Some("switch".to_owned());
    }
    motion.extend(trigger.map(|trigger| ("trigger".to_owned(), trigger.into())));
}

/// The key `switch`, from a reference to a zone or from its name.
pub(super) fn switch(zone: &Value) -> (String, toml::Value) {
    let reference = as_reference(zone).and_then(|_| to_toml(zone));
    ("switch".to_owned(), reference.unwrap_or_else(|| spelt(zone).into()))
}

fn offset(properties: &mut Unread) -> Option<toml::Value> {
    match ["offset_x", "offset_y"].map(|key| properties.take_typed(key)) {
        [None, None] => properties.take_typed("offset"),
        parts => Some(parts.map(|part| part.unwrap_or(0.into())).to_vec().into()),
    }
}

/// The Arcade library's way: a velocity and the bounds to turn at, with y upwards from the map's
/// bottom. Returns the motion and point A.
pub(super) fn patrol(
    area: Area,
    map_height_px: f64,
    properties: &mut Unread,
) -> Option<(Table, Point)> {
    let axes = [
        ["change_x", "boundary_left", "boundary_right"],
        ["change_y", "boundary_top", "boundary_bottom"],
    ];
    let (mut a, mut offset, mut velocity, mut progress) = (area.at, [0.0; 2], [0.0; 2], None);
    for (axis, keys) in axes.into_iter().enumerate() {
        if !keys.iter().all(|key| properties.get(key).is_some()) {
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
