//! The objects that other objects point to: the routes of movers, and switches.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::version::RulesVersion;
use crate::map::{
    Area, Layer, Map, Object, Point, Route, Shape, as_reference, is_same_name, subtract,
};
use crate::meaning::{Judge, Role};

/// Besides `route`, the properties by which a mover that has no offset may point to its way.
const OTHER_KEYS: [&str; 6] = ["path", "line", "track", "waypoints", "target", "destination"];

/// The size of a platform of which only the way is drawn.
const LINE_RIDER_TILES: Point = [3.0, 0.5];

#[derive(Default)]
pub(super) struct Routes<'a> {
    by_handle: BTreeMap<&'a str, &'a Object>,
    by_name: BTreeMap<&'a str, &'a Object>,
    /// Objects go by address here, because those of early maps have no ids.
    followed: BTreeSet<*const Object>,
    switches: BTreeSet<*const Object>,
    /// Those that something points to for another reason.
    mentioned: BTreeSet<&'a str>,
}

/// The property by which an object points to its way, and the objects that mark it. One may be gone.
type Pointer<'a> = (&'a String, Vec<Option<&'a Object>>);

impl<'a> Routes<'a> {
    pub(super) fn new(map: &'a Map, judge: &Judge<'_>, version: RulesVersion) -> Self {
        let mut routes = Self::default();
        for object in map.layers.iter().flat_map(Layer::objects) {
            routes.by_handle.insert(&object.handle, object);
            routes.by_name.entry(&object.name).or_insert(object);
        }
        routes.by_handle.remove("");
        routes.by_name.remove("");
        map.tags.properties.values().for_each(|it| mentions(it, &mut routes.mentioned));
        for layer in &map.layers {
            let verdicts = judge.objects(layer.objects(), judge.layer(layer));
            for (object, verdict) in layer.objects().iter().zip(verdicts) {
                routes.note(object, verdict.role, version);
            }
        }
        routes
    }

    fn note(&mut self, object: &'a Object, role: Option<Role>, version: RulesVersion) {
        let (way, marks) = role.and_then(|role| self.pointer(object, role)).unzip();
        self.followed.extend(marks.into_iter().flatten().flatten().map(std::ptr::from_ref));
        for (key, value) in object.tags.properties.iter().filter(|it| Some(it.0) != way) {
            mentions(value, &mut self.mentioned);
            let is_switch = ["move_switch", "door_switch"].iter().any(|it| is_same_name(it, key))
                || version.takes_short_names() && is_same_name(key, "switch");
            if is_switch && role.is_some_and(Role::is_floor) {
                self.switches.extend(self.target(value).map(std::ptr::from_ref));
            }
        }
    }

    /// The object that a reference, or a name, means.
    fn target(&self, value: &Value) -> Option<&'a Object> {
        match value {
            Value::String(name) => self.by_name.get(name.as_str()),
            Value::Number(id) => self.by_handle.get(id.to_string().as_str()),
            _ => self.by_handle.get(as_reference(value)?),
        }
        .copied()
    }

    fn pointer(&self, object: &'a Object, role: Role) -> Option<Pointer<'a>> {
        let others = OTHER_KEYS.into_iter().filter(|_| role.moves() && !has_offset(object));
        let keys = ["route"].into_iter().chain(others).filter(|_| role.is_floor());
        keys.filter_map(|key| object.tags.property(key)).find_map(|(key, value)| {
            let values = value.as_array().map_or(std::slice::from_ref(value), |list| list);
            let points = |it: &&Value| match it {
                // Text may be anything, such as the `sine` of a `path`.
                Value::String(_) => self.target(it).is_some_and(|it| !std::ptr::eq(it, object)),
                Value::Number(_) => key == "route" && !value.is_array(),
                _ => as_reference(it).is_some_and(|handle| !handle.is_empty()),
            };
            let marks: Vec<_> = values.iter().filter(points).map(|it| self.target(it)).collect();
            (!marks.is_empty()).then_some((key, marks))
        })
    }

    /// The way that an object follows, and whether any of it is gone.
    pub(super) fn of(&self, object: &'a Object, role: Role) -> (Option<Route>, bool) {
        let Some((property, marks)) = self.pointer(object, role).filter(|_| object.route.is_none())
        else {
            return (object.route.clone(), false);
        };
        let from = object.shape.bounds().at;
        let shapes: Vec<_> = marks.iter().flatten().map(|it| &it.shape).collect();
        // A line or polygon gives the way its shape, wherever it lies. Anything else marks a point.
        let points: Vec<Point> = match *shapes {
            [Shape::Line(points) | Shape::Polygon(points)] => from_start(points),
            _ => shapes.iter().map(|it| subtract(it.bounds().at, from)).collect(),
        };
        let is_closed = matches!(*shapes, [Shape::Polygon(_)]);
        (Some(Route { property: property.clone(), points, is_closed }), shapes.len() < marks.len())
    }

    /// Whether nothing needs it but as a route.
    pub(super) fn is_only_a_route(&self, object: &Object) -> bool {
        self.is_followed(object) && !self.mentioned.contains(object.handle.as_str())
    }

    pub(super) fn is_followed(&self, object: &Object) -> bool {
        self.followed.contains(&std::ptr::from_ref(object))
    }

    pub(super) fn is_switch(&self, object: &Object) -> bool {
        self.switches.contains(&std::ptr::from_ref(object))
    }
}

fn has_offset(object: &Object) -> bool {
    ["offset", "offset_x", "offset_y"]
        .iter()
        .any(|key| object.tags.property(key).is_some_and(|(_, value)| value.as_f64() != Some(0.0)))
}

/// A mover that is only a line, and has no other way to go: its route, and a platform at its start.
pub(super) fn along_own_line(object: &Object, tile_size: f64) -> Option<(Route, Shape)> {
    let Shape::Line(line) = &object.shape else { return None };
    let has_way = has_offset(object)
        || ["preset", "change_x", "change_y"].iter().any(|it| object.tags.property(it).is_some());
    let size = LINE_RIDER_TILES.map(|tiles| tiles * tile_size);
    let area = Area { at: subtract(line[0], size.map(|side| side / 2.0)), size };
    let route = Route { property: String::new(), points: from_start(line), is_closed: false };
    (line.len() > 1 && !has_way).then_some((route, Shape::Box(area)))
}

fn from_start(line: &[Point]) -> Vec<Point> {
    line[1..].iter().map(|&point| subtract(point, line[0])).collect()
}

fn mentions<'a>(value: &'a Value, handles: &mut BTreeSet<&'a str>) {
    handles.extend(as_reference(value).filter(|handle| !handle.is_empty()));
    let members = value.as_object().into_iter().flat_map(|it| it.values());
    members.chain(value.as_array().into_iter().flatten()).for_each(|it| mentions(it, handles));
}
