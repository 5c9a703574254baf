//! LDtk's entities and their fields.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::format::{Entity, EntityDefinition, Field, Layer};
use crate::map::{self, Area, Object, Point, Properties, Route, Shape, Tags, add, reference};
use crate::report::Report;

/// The other levels of the project, into which a field may point.
pub(super) struct Neighbours<'a> {
    /// By iid.
    pub(super) names: BTreeMap<&'a str, &'a str>,
    pub(super) report: &'a mut Report,
}

impl Neighbours<'_> {
    /// The value of a field of `owner`, with its `EntityRef`s as references.
    pub(super) fn value(&mut self, field: &Field, owner: &str) -> Value {
        let mut one = |value: &Value| {
            let Some(target) = value["entityIid"].as_str() else { return value.clone() };
            let Some(level) = value["levelIid"].as_str().and_then(|iid| self.names.get(iid)) else {
                return reference(target);
            };
            let key = &field.identifier;
            self.report.note(format!(
                "{owner}: {key:?} points into the level {level:?}, so it keeps LDtk's iids"
            ));
            value.clone()
        };
        match &field.value {
            Value::Array(items) => items.iter().map(one).collect(),
            value => one(value),
        }
    }
}

pub(super) fn read(
    entity: &Entity,
    def: Option<&EntityDefinition>,
    layer: &Layer,
    neighbours: &mut Neighbours<'_>,
) -> Object {
    let sides =
        [entity.width.or(def.map(|it| it.width)), entity.height.or(def.map(|it| it.height))];
    let (size, origin) = (sides.map(Option::unwrap_or_default), [layer.offset_x, layer.offset_y]);
    let at = add(add(origin, entity.px), [0, 1].map(|axis| -entity.pivot[axis] * size[axis]));
    let area = Area { at, size };
    let in_pixels = |cell: Point| add(origin, cell.map(|part| (part + 0.5) * layer.grid_size));
    // LDtk draws a route from the middle of an entity that can be resized, and else from its cell.
    let is_resizable = def.map_or([false; 2], |def| [def.resizable_x, def.resizable_y]);
    let start = [0, 1]
        .map(|axis| if is_resizable[axis] { area.centre() } else { in_pixels(entity.grid) }[axis]);

    let id: String = entity.iid.chars().take(8).collect();
    let owner = format!("layer {:?}, object {id}", layer.identifier);
    let (mut properties, mut route) = (Properties::new(), None);
    for field in entity.field_instances.iter().filter(|field| !field.value.is_null()) {
        let points: Vec<_> = cells(field).map(in_pixels).collect();
        let value = match (&*points, field.value.is_array()) {
            ([], _) => neighbours.value(field, &owner),
            ([point], false) => json!(point),
            _ => json!(points),
        };
        properties.insert(field.identifier.clone(), value);
        if route.is_none() && !points.is_empty() {
            let mut fields = def.iter().flat_map(|def| &def.field_defs);
            route = Some(Route {
                property: field.identifier.clone(),
                points: points.iter().map(|&point| map::subtract(point, start)).collect(),
                is_closed: fields.any(|it| {
                    it.identifier == field.identifier && it.editor_display_mode == "PointPathLoop"
                }),
            });
        }
    }
    let name = properties.iter().find(|(key, _)| map::is_same_name(key, "id"));
    let name = name.map(|(_, name)| map::spelt(name)).unwrap_or_default();
    let tags = Tags::new([&entity.identifier].into_iter().chain(&entity.tags).cloned(), properties);
    Object { handle: entity.iid.clone(), name, route, ..Object::new(id, tags, Shape::Box(area)) }
}

/// The cells that a field of points names.
fn cells(field: &Field) -> impl Iterator<Item = Point> {
    let values = field.value.as_array().map_or(std::slice::from_ref(&field.value), |list| list);
    values.iter().filter_map(|value| Some([value["cx"].as_f64()?, value["cy"].as_f64()?]))
}
